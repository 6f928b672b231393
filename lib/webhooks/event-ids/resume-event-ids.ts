import { statSync } from 'node:fs'
import { join } from 'node:path'
import type pg from 'pg'
import { embeddedFolder } from '@/lib/system/embedded/start-embedded-database'

interface Place {
  dataDir: string
  databaseUrl?: string
}

/** Stays when the folder is renamed, or changes owner. A copy has other files, and so another. */
function identifyFolder(folder: string) {
  const stat = (name: string) => statSync(join(folder, name), { bigint: true })
  return `${stat('global/pg_control').ino} ${stat('PG_VERSION').birthtimeNs}`
}

/** Skips the ids that the time since the database was last in service could have used, and any up to `above`. */
export async function resumeEventIds(client: pg.Pool | pg.ClientBase, { dataDir, databaseUrl }: Place, above = 0) {
  const { rows } = await client.query<{ lastId: number; skipped: number; copied: boolean }>(
    `SELECT last_id::float8 AS "lastId", skipped::float8, copied
     FROM watch_event_ids(starting => true, in_folder => $1, above => $2)`,
    [databaseUrl ? null : identifyFolder(embeddedFolder(dataDir)), above],
  )
  return rows[0]!
}
