import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest'
import { issueAuthority, issueCertificate } from '@/bin/demo/issue-certificates'
import { migrate } from '@/lib/system/migrate'
import { openPool } from '@/lib/system/open-pool'
import { createDatabase, query, startPostgres } from '../support/postgres'
import { root } from '../support/service'
import { freePort } from '../support/wait'

const RULES = `
  local all all trust
  host all postgres 127.0.0.1/32 trust
  hostnossl all plain 127.0.0.1/32 trust
  hostssl all clear 127.0.0.1/32 password
  hostssl all app 127.0.0.1/32 scram-sha-256`

let postgres: Awaited<ReturnType<typeof startPostgres>>

// As at a provider: an authority of its own, TLS only, and a user who owns nothing.
beforeAll(async () => {
  const authority = await issueAuthority('Provider')
  const { key, cert } = await issueCertificate(authority, ['localhost'])
  postgres = await startPostgres({
    fsync: false,
    settings: { ssl: 'on', unix_socket_directories: '.' },
    files: { 'server.key': key, 'server.crt': cert, 'ca.pem': authority.cert, 'pg_hba.conf': RULES },
  })
  writeFileSync(join(postgres.folder, 'other.pem'), (await issueAuthority('Another')).cert)
  await query(postgres.url, `CREATE USER app PASSWORD 'p@ss'; CREATE USER plain; CREATE USER clear PASSWORD 'x'`)
})
afterAll(() => postgres?.remove())
afterEach(() => void (vi.unstubAllEnvs(), vi.restoreAllMocks()))

const expand = (url: string) => url.replaceAll('PORT', String(postgres.port)).replaceAll('DIR', postgres.folder)

async function use(url: string, work) {
  vi.spyOn(console, 'error').mockImplementation(() => {})
  const { pool, close } = await openPool(root, { dataDir: '', databaseUrl: expand(url) })
  return work(pool).finally(close)
}

const isEncrypted = (url: string) =>
  use(url, async (pool) => (await pool.query('SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()')).rows[0].ssl)

const BY_NAME = 'postgresql://app:p%40ss@localhost:PORT/postgres'
const BY_ADDRESS = 'postgresql://app:p%40ss@127.0.0.1:PORT/postgres'

test.each([
  [BY_ADDRESS, true],
  [`${BY_ADDRESS}?sslmode=allow`, true],
  [`${BY_ADDRESS}?sslmode=require`, true],
  [`${BY_ADDRESS}?sslmode=require&channel_binding=require`, true],
  [`${BY_ADDRESS}?sslmode=verify-ca&sslrootcert=DIR/ca.pem`, true],
  [`${BY_NAME}?sslmode=verify-full&sslrootcert=DIR/ca.pem`, true],
  ['postgresql://plain@127.0.0.1:PORT/postgres', false],
  ['postgresql://postgres@127.0.0.1:PORT/postgres?sslmode=disable', false],
  ['postgresql://app@/postgres?host=DIR&port=PORT&sslmode=require', false],
])('%s connects, and TLS is %s', async (url, encrypted) => {
  expect(await isEncrypted(url)).toBe(encrypted)
})

test.each([
  [`${BY_NAME}?sslmode=verify-full`, 'give its file as sslrootcert'],
  [`${BY_NAME}?ssl=true`, 'give its file as sslrootcert'],
  [`${BY_NAME}?sslrootcert=system`, 'give its file as sslrootcert'],
  [`${BY_NAME}?sslmode=require&sslrootcert=DIR/other.pem`, 'give its file as sslrootcert'],
  ['postgresql://postgres@localhost:PORT/postgres?sslmode=prefer&sslrootcert=DIR/other.pem', 'as sslrootcert'],
  [`${BY_ADDRESS}?sslmode=verify-full&sslrootcert=DIR/ca.pem`, 'a host name that the certificate has'],
  [`${BY_NAME}?sslrootcert=DIR/missing.pem`, 'files in the URL exist'],
  [`${BY_NAME}?sslmode=disable`, 'check sslmode'],
  ['postgresql://app:wrong@127.0.0.1:PORT/postgres', 'Check the user and password'],
  ['postgresql://app@127.0.0.1:PORT/postgres', 'Check the user and password'],
  ['postgresql://app:p%40ss@127.0.0.1:PORT/missing', 'CREATE DATABASE'],
  ['postgresql://clear:x@127.0.0.1:PORT/postgres?channel_binding=require', 'no channel binding'],
  ['postgresql://postgres@127.0.0.1:PORT/postgres?channel_binding=require', 'no channel binding'],
  ['postgresql:///postgres?host=DIR/base', "its socket's folder"],
  [`${BY_NAME}?target_session_attrs=standby`, 'is writable'],
])('%s is refused in a line with the fix', async (url, fix) => {
  await expect(isEncrypted(url)).rejects.toThrow(new RegExp(`^DATABASE_URL cannot be used: .*${fix}.*$`))
})

test("sslrootcert=system trusts the system's authorities, and checks the name", async () => {
  vi.stubEnv('SSL_CERT_FILE', expand('DIR/ca.pem'))
  expect(await isEncrypted(`${BY_NAME}?sslrootcert=system`)).toBe(true)
  await expect(isEncrypted(`${BY_ADDRESS}?sslrootcert=system`)).rejects.toThrow('a host name that the certificate has')
})

test('sslmode=require says that it checks no certificate, and never goes without TLS', async () => {
  await isEncrypted(`${BY_NAME}?sslmode=require`)
  expect(console.error).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('set sslmode=verify-full'))
  await expect(isEncrypted(`${await createDatabase()}?sslmode=require`)).rejects.toThrow('Turn TLS on')
})

test('a host that is down is passed over', async () => {
  expect(await isEncrypted(`postgresql://app:p%40ss@127.0.0.1:${await freePort()},localhost:PORT/postgres`)).toBe(true)
})

test('a user who may not create tables is told what to grant, and that is enough', async () => {
  async function grantAsTold(url: string) {
    const { message } = await use(url, (pool) => migrate(root, pool)).catch((error) => error)
    await query(postgres.url, /GRANT .*;$/.exec(message)![0])
    await use(url, (pool) => migrate(root, pool).then(() => pool.query('SELECT watch_event_ids(starting => true)')))
    return message
  }
  expect(await grantAsTold(BY_NAME)).toContain('GRANT USAGE, CREATE ON SCHEMA public TO app;')
  expect(await grantAsTold('postgresql://clear:x@localhost:PORT/postgres')).toContain('GRANT app TO clear;')
})
