import pg from 'pg'
import { dropSilentConnections } from './drop-silent-connections'
import { startEmbeddedDatabase } from './embedded/start-embedded-database'
import type { GivenSettings } from './settings'
import { StartupError } from './startup-error'

const OLDEST_SERVER = 15
const LONGEST_SILENCE_MS = 60_000

export interface OpenPool {
  pool: pg.Pool
  close(): Promise<void>
}

type Place = Pick<GivenSettings, 'dataDir'> & Partial<Pick<GivenSettings, 'databaseUrl'>>

function createPool(config: pg.PoolConfig, onConnect: (client: pg.ClientBase) => unknown) {
  const pool = new pg.Pool({ ...config, idleTimeoutMillis: 0, pipeline: true, onConnect })
  // A lost connection fails whatever uses it, and is replaced. Unheard, the event would end the process.
  return pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}))
}

async function checkServer(pool: pg.Pool) {
  const { rows } = await pool
    .query<{ major: number; encoding: string }>(
      `SELECT current_setting('server_version_num')::int / 10000 AS major, current_setting('server_encoding') AS encoding`,
    )
    .catch((error: NodeJS.ErrnoException) => {
      throw new StartupError(`DATABASE_URL cannot be used: ${error.message || error.code}.`)
    })
  const { major, encoding } = rows[0]!
  if (major < OLDEST_SERVER) throw new StartupError(`DATABASE_URL is PostgreSQL ${major}; ${OLDEST_SERVER} is needed.`)
  if (encoding !== 'UTF8') throw new StartupError(`DATABASE_URL is a database in ${encoding}; UTF8 is needed.`)
}

async function openServerPool(connectionString: string): Promise<OpenPool> {
  const pool = createPool(
    { connectionString, max: 10, connectionTimeoutMillis: 5000, keepAlive: true, keepAliveInitialDelayMillis: 10_000 },
    (client): unknown => watch(client),
  )
  const watch = dropSilentConnections(pool, LONGEST_SILENCE_MS)
  await checkServer(pool)
  return { pool, close: () => pool.end() }
}

/** Connects to the PostgreSQL server, or starts the embedded database, which speaks the same protocol. */
export async function openPool(root: string, settings: Place) {
  if (settings.databaseUrl) return openServerPool(settings.databaseUrl)
  const embedded = await startEmbeddedDatabase(root, settings.dataDir)
  const pool = createPool(
    { stream: embedded.connect, user: 'postgres', database: 'postgres', ssl: false, max: 1 },
    // Every connection meets the same session, so it first clears whatever the last one left.
    (client) => client.query('ROLLBACK'),
  )
  return { pool, close: () => pool.end().finally(embedded.close) } satisfies OpenPool
}
