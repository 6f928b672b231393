import { createPool, type OpenPool } from './create-pool'
import { startEmbeddedDatabase } from './embedded/start-embedded-database'
import { openServerPool } from './server/open-server-pool'
import type { GivenSettings } from './settings'

type Place = Pick<GivenSettings, 'dataDir'> & Partial<Pick<GivenSettings, 'databaseUrl'>>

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
