import type pg from 'pg'
import { createPool, type OpenPool } from '../create-pool'
import { dropSilentConnections } from '../drop-silent-connections'
import { StartupError } from '../startup-error'
import { driverOptions, findServer } from './find-server'
import { followServer } from './follow-server'
import { readDatabaseUrl } from './read-database-url'

const OLDEST_SERVER = 15
const LONGEST_SILENCE_MS = 60_000

async function checkServer(pool: pg.Pool) {
  const { rows } = await pool.query<{ major: number; encoding: string }>(
    `SELECT current_setting('server_version_num')::int / 10000 AS major, current_setting('server_encoding') AS encoding`,
  )
  const { major, encoding } = rows[0]!
  if (major < OLDEST_SERVER) throw new StartupError(`DATABASE_URL is PostgreSQL ${major}; ${OLDEST_SERVER} is needed.`)
  if (encoding !== 'UTF8') throw new StartupError(`DATABASE_URL is a database in ${encoding}; UTF8 is needed.`)
}

export async function openServerPool(
  databaseUrl: string,
  warn: (text: string) => void = console.error,
): Promise<OpenPool> {
  const url = readDatabaseUrl(databaseUrl)
  const server = await findServer(url)
  for (const warning of url.warnings) warn(warning)
  const { connectionString } = server
  const pool = createPool(
    { ...driverOptions(url), connectionString, max: 10, keepAlive: true, keepAliveInitialDelayMillis: 10_000 },
    (client): Promise<void> => {
      watch(client)
      return follow(client)
    },
  )
  const watch = dropSilentConnections(pool, LONGEST_SILENCE_MS)
  const follow = followServer(pool, url, server)
  await checkServer(pool).catch(async (error: unknown) => {
    await pool.end()
    throw error
  })
  return { pool, close: () => pool.end() }
}
