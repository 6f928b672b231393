import pg from 'pg'
import { dropSilentConnections } from './drop-silent-connections'
import { startEmbeddedDatabase } from './embedded/start-embedded-database'
import { guardSecretKey } from './guard-secret-key'
import { raiseEventIds } from './raise-event-ids'
import type { GivenSettings } from './settings'
import { StartupError } from './startup-error'

// Prisma reads every time as UTC. The rest makes each query walk an index, whatever the statistics say:
// a backlog can grow a thousandfold between two runs of ANALYZE.
const SESSION = `
  SET TimeZone = 'UTC'; SET DateStyle = 'ISO'; SET jit = off;
  SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;`

// A stalled instance must not hold its locks for long.
const SERVER_SESSION = `${SESSION} SET idle_in_transaction_session_timeout = '10s';`

const OLDEST_SERVER = 15
const LONGEST_SILENCE_MS = 60_000

export interface OpenPool {
  pool: pg.Pool
  close(): Promise<void>
}

/** The service gives its key. A command, whose connection needs no guarding, does not. */
type Place = Pick<GivenSettings, 'dataDir'> & Partial<Pick<GivenSettings, 'databaseUrl' | 'secretKey'>>

function createPool(config: pg.PoolConfig, onConnect: (client: pg.ClientBase) => Promise<unknown>) {
  const pool = new pg.Pool({ ...config, idleTimeoutMillis: 0, onConnect })
  // A lost connection fails whatever uses it, and is replaced. Unheard, the event would end the process.
  return pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}))
}

async function checkServer(pool: pg.Pool) {
  const { rows } = await pool
    .query<{ major: number; encoding: string }>(
      `SELECT current_setting('server_version_num')::int / 10000 AS major, current_setting('server_encoding') AS encoding`,
    )
    .catch((error: NodeJS.ErrnoException) => {
      if (error instanceof StartupError) throw error
      throw new StartupError(`DATABASE_URL cannot be used: ${error.message || error.code}.`)
    })
  const { major, encoding } = rows[0]!
  if (major < OLDEST_SERVER) throw new StartupError(`DATABASE_URL is PostgreSQL ${major}; ${OLDEST_SERVER} is needed.`)
  if (encoding !== 'UTF8') throw new StartupError(`DATABASE_URL is a database in ${encoding}; UTF8 is needed.`)
}

async function openServerPool(connectionString: string, secretKey: string | undefined): Promise<OpenPool> {
  const pool = createPool(
    { connectionString, max: 10, connectionTimeoutMillis: 5000, keepAlive: true, keepAliveInitialDelayMillis: 10_000 },
    async (client) => {
      watch?.(client)
      await client.query(SERVER_SESSION)
      if (!secretKey) return
      // While an instance runs, its database may be given another key, restored, or replaced by a replica.
      await guardSecretKey(client, secretKey)
      await raiseEventIds(client)
    },
  )
  const watch = secretKey ? dropSilentConnections(pool, LONGEST_SILENCE_MS) : undefined
  await checkServer(pool)
  return { pool, close: () => pool.end() }
}

/** Connects to the PostgreSQL server, or starts the embedded database, which speaks the same protocol. */
export async function openPool(root: string, settings: Place) {
  if (settings.databaseUrl) return openServerPool(settings.databaseUrl, settings.secretKey)
  const embedded = await startEmbeddedDatabase(root, settings.dataDir)
  const pool = createPool(
    { stream: embedded.connect, user: 'postgres', database: 'postgres', ssl: false, max: 1 },
    // Every connection meets the same session, so it first clears whatever the last one left.
    (client) => client.query('ROLLBACK').then(() => client.query(SESSION)),
  )
  return { pool, close: () => pool.end().finally(embedded.close) } satisfies OpenPool
}
