import { startEmbeddedDatabase } from './embedded/start-embedded-database'
import { openServerPool } from './server/open-server-pool'

export interface Place {
  dataDir: string
  databaseUrl?: string
}

/** Connects to the PostgreSQL server, or starts the embedded database, which speaks the same protocol. */
export const openPool = (root: string, { dataDir, databaseUrl }: Place) =>
  databaseUrl ? openServerPool(databaseUrl) : startEmbeddedDatabase(root, dataDir)
