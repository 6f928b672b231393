import { execFileSync, spawn, type ChildProcess } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import pg from 'pg'
import { needs } from './needs'
import { freePort, waitFor } from './wait'

/** The file of one of PostgreSQL's programs, such as `pg_dump`. */
export const postgresProgram = (name: string) => join(dirname(needs('postgres')), name)

/** PostgreSQL and PgBouncer refuse to run as root. */
export function unprivileged() {
  if (process.getuid?.() !== 0) return undefined
  const id = (flag: string) => Number(execFileSync('id', [flag, 'nobody']))
  return { uid: id('-u'), gid: id('-g') }
}

export async function query<Row extends pg.QueryResultRow>(url: string, sql: string, values?: unknown[]) {
  const client = new pg.Client(url).on('error', () => {})
  await client.connect()
  try {
    return (await client.query<Row>(sql, values)).rows
  } finally {
    await client.end()
  }
}

async function addDatabase(serverUrl: string) {
  const name = `test_${randomBytes(6).toString('hex')}`
  await query(serverUrl, `CREATE DATABASE ${name}`)
  return serverUrl.replace(/postgres$/, name)
}

interface ServerOptions {
  fsync?: boolean
  parent?: string
  /** Of postgresql.conf. */
  settings?: Record<string, string>
  /** Files for the data folder, such as pg_hba.conf or server.key. */
  files?: Record<string, string>
  /** The URL of a server of which this one is a streaming standby. */
  standbyOf?: string
}

/** A PostgreSQL server of the caller's own, on loopback, in a zone far from UTC. It syncs to disk unless told not to. */
export async function startPostgres({
  fsync = true,
  parent = tmpdir(),
  settings: more,
  files = {},
  standbyOf,
}: ServerOptions = {}) {
  const initdb = postgresProgram('initdb')
  const folder = mkdtempSync(join(parent, 'webhooks-postgres-'))
  const user = unprivileged()
  if (user) chownSync(folder, user.uid, user.gid)
  const options = { ...user, cwd: folder, stdio: 'ignore' } as const
  const flags = ['--no-sync', '--auth=trust', '--username=postgres', '--encoding=UTF8', '--locale=C']
  const copying = ['--no-sync', '--no-manifest', '--checkpoint=fast', '--write-recovery-conf', `--dbname=${standbyOf}`]
  if (standbyOf) execFileSync(postgresProgram('pg_basebackup'), [...copying, '--pgdata', folder], options)
  else execFileSync(initdb, [...flags, folder], options)
  for (const [name, text] of Object.entries(files)) {
    writeFileSync(join(folder, name), text, { mode: 0o600 })
    if (user) chownSync(join(folder, name), user.uid, user.gid)
  }

  const port = await freePort()
  const url = `postgresql://postgres@127.0.0.1:${port}/postgres`
  const settings = { port, fsync, listen_addresses: '127.0.0.1', unix_socket_directories: '', timezone: 'Asia/Tokyo' }
  const args = Object.entries({ ...settings, ...more }).flatMap(([name, value]) => ['-c', `${name}=${value}`])
  let server: ChildProcess

  async function start() {
    server = spawn(postgresProgram('postgres'), ['-D', folder, ...args], options)
    await waitFor('PostgreSQL', () => query(url, 'SELECT 1'))
  }

  /** SIGQUIT: every process ends at once with no checkpoint, and the next start recovers from the log. */
  async function crash() {
    if (server.exitCode === null && server.kill('SIGQUIT')) await once(server, 'exit')
  }

  await start()
  return {
    url,
    port,
    folder,
    pid: () => server.pid!,
    createDatabase: () => addDatabase(url),
    start,
    crash,
    async remove() {
      await crash()
      rmSync(folder, { recursive: true, force: true })
    },
  }
}

/** The URL of a new, empty database on the server that the whole test run shares. */
export async function createDatabase() {
  needs('postgres')
  return addDatabase(process.env.TEST_POSTGRES_URL!)
}
