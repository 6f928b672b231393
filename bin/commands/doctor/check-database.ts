import type pg from 'pg'
import { checkMayMigrate } from '@/lib/system/check-may-migrate'
import { hasEmbeddedDatabase } from '@/lib/system/embedded/start-embedded-database'
import { keyFits, readKeyCheck } from '@/lib/system/guard-secret-key'
import { migrationNames } from '@/lib/system/migrate'
import type { FallbackCause } from '@/lib/system/runtime'
import { openServerPool } from '@/lib/system/server/open-server-pool'
import { readDatabaseUrl } from '@/lib/system/server/read-database-url'
import type { GivenSettings } from '@/lib/system/settings'
import { root } from '../../package-root'
import { findSecretKey, secretKeyPlace } from '../find-secret-key'
import { runOn, withSnapshot } from '../with-pool'
import { failed, ok, reasonOf, skipped, warning, type Finding } from './finding'

/** The database may be empty, or of any release. */
async function readColumn<Value>(client: pg.ClientBase, table: string, column: string, where = 'true') {
  if (!(await client.query('SELECT WHERE to_regclass($1) IS NOT NULL', [table])).rowCount) return []
  const { rows } = await client.query<{ value: Value }>(`SELECT ${column} AS value FROM ${table} WHERE ${where}`)
  return rows.map(({ value }) => value)
}

async function readStored(client: pg.ClientBase, onServer: boolean) {
  if (onServer) await checkMayMigrate(client)
  const askedAt = Date.now()
  const { rows } = await client.query<{ now: Date; version: string; unsafe: string[] }>(`
    SELECT clock_timestamp() AS now, split_part(current_setting('server_version'), ' ', 1) AS version,
      ARRAY(SELECT name FROM unnest('{fsync,autovacuum}'::text[]) name WHERE current_setting(name) = 'off') AS unsafe`)
  const [answeredAt, { now, version, unsafe }] = [Date.now(), rows[0]!]
  return {
    version,
    turnedOff: onServer ? unsafe : [],
    /** How far its clock is ahead of ours at the least, whatever time the question took. */
    aheadMs: onServer ? now.getTime() - Math.min(Math.max(now.getTime(), askedAt), answeredAt) : undefined,
    keyCheck: await readKeyCheck(client),
    migrations: await readColumn<string>(client, '_prisma_migrations', 'migration_name'),
    heartbeatAt: (await readColumn<Date>(client, 'heartbeat', 'at'))[0],
    fallbacks: await readColumn<FallbackCause | null>(
      client,
      'instances',
      `report ->> 'fallback'`,
      `seen_at > now() - interval '30 s'`,
    ),
  }
}

export type Stored = Awaited<ReturnType<typeof readStored>>

/** All that the checks need of it, or undefined if there is no embedded database yet. */
export async function readDatabase(given: GivenSettings) {
  if (!given.databaseUrl && !hasEmbeddedDatabase(given.dataDir)) return undefined
  async function read(pool: pg.Pool) {
    const client = await pool.connect()
    return readStored(client, Boolean(given.databaseUrl)).finally(() => client.release())
  }
  // The URL's warnings are among the findings.
  if (given.databaseUrl) return runOn(await openServerPool(given.databaseUrl, () => {}), read)
  return withSnapshot(given, read, { untouched: true })
}

function checkMigrations({ migrations }: Stored) {
  const known = migrationNames(root)
  const unknown = migrations.find((name) => !known.includes(name))
  const missing = known.length - migrations.length
  if (unknown) {
    return [failed(`A later release wrote it (migration ${unknown}).`, 'Upgrade, or restore a backup of this release.')]
  }
  if (!migrations.length) return [ok('It is empty. The first start makes the tables.')]
  return missing ? [warning(`Migrations that the next start applies: ${missing}.`, 'Take a backup first.')] : []
}

function checkKey(given: GivenSettings, { keyCheck }: Stored) {
  try {
    if (!keyCheck || keyFits(findSecretKey(given), keyCheck)) return []
    return [failed(`It was written under another key than the one in ${secretKeyPlace(given)}.`, 'Set that key.')]
  } catch (error) {
    return [failed('Its secret key is missing.', reasonOf(error))]
  }
}

export function checkDatabase(given: GivenSettings, stored: Stored | undefined): Finding[] {
  const { databaseUrl, dataDir } = given
  if (!stored) return [skipped(`${dataDir} holds none yet. The first start makes an embedded one there.`)]
  return [
    ok(
      databaseUrl
        ? `PostgreSQL ${stored.version} answers, and this user may write.`
        : `The embedded one in ${dataDir} opens.`,
    ),
    ...checkMigrations(stored),
    ...checkKey(given, stored),
    ...stored.turnedOff.map((name) => warning(`The server has ${name} off.`, `Set ${name} = on in its configuration.`)),
    ...(databaseUrl ? readDatabaseUrl(databaseUrl).warnings.map((text) => warning(text)) : []),
  ]
}
