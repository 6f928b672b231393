import { randomUUID } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import type pg from 'pg'
import { checkMayMigrate } from './check-may-migrate'
import { inLongTransaction } from './long-transaction'
import { StartupError } from './startup-error'
import { hashToken } from './tokens'

export const MIGRATION_LOCK = 7_210_001
const LONGEST_WAIT_MS = 600_000
/** Instances that start together each hold the lock for a moment, which is not worth a line. */
const QUIET_WAIT_MS = 1000

// The table that `prisma migrate` keeps, whose own engine cannot reach the embedded database.
const CREATE_HISTORY = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY, checksum varchar(64) NOT NULL, finished_at timestamptz,
    migration_name varchar(255) NOT NULL, logs text, rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(), applied_steps_count integer NOT NULL DEFAULT 0)`

const ADD_TO_HISTORY = `
  INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
  VALUES ($1, $2, $3, now(), 1)`

export const migrationNames = (root: string) =>
  readdirSync(join(root, 'prisma/migrations'), { withFileTypes: true })
    .flatMap((entry) => (entry.isDirectory() ? entry.name : []))
    .sort()

/** The lock lasts for the transaction, so behind a pooler it cannot outlive us in somebody else's session. */
async function lockMigrations(client: pg.ClientBase, longestWaitMs: number) {
  const since = Date.now()
  let said = false
  while (!(await client.query('SELECT WHERE pg_try_advisory_xact_lock($1)', [MIGRATION_LOCK])).rowCount) {
    const waitedMs = Date.now() - since
    if (waitedMs > longestWaitMs) {
      throw new StartupError(
        `Another process has held the migration lock for ${Math.round(waitedMs / 1000)} s. Let its upgrade finish, or ` +
          `end its session: SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND objid = ${MIGRATION_LOCK}.`,
      )
    }
    if (waitedMs > QUIET_WAIT_MS && !said) console.error('Waiting for another process that is migrating the database…')
    said = waitedMs > QUIET_WAIT_MS
    await sleep(100)
  }
}

/** Says whether there was one to apply. */
async function applyNext(client: pg.ClientBase, root: string, names: string[]) {
  await client.query(CREATE_HISTORY)
  const { rows } = await client.query<{ name: string }>('SELECT migration_name AS name FROM _prisma_migrations')
  const applied = rows.map(({ name }) => name)
  const unknown = applied.find((name) => !names.includes(name))
  if (unknown) throw new StartupError(`The database was written by a later release (migration ${unknown}). Upgrade.`)
  const name = names.find((name) => !applied.includes(name))
  if (!name) return false
  const sql = readFileSync(join(root, 'prisma/migrations', name, 'migration.sql'), 'utf8')
  await client.query(sql)
  await client.query(ADD_TO_HISTORY, [randomUUID(), hashToken(sql), name])
  return true
}

/** Applies the missing migrations, a transaction each. */
export async function migrate(root: string, pool: pg.Pool, names = migrationNames(root), waitMs = LONGEST_WAIT_MS) {
  await checkMayMigrate(pool)
  for (let more = true; more;) {
    more = await inLongTransaction(pool, 'READ WRITE', async (client) => {
      await lockMigrations(client, waitMs)
      return applyNext(client, root, names)
    })
  }
}

/** Applies them in the caller's transaction, to whose end a start on this database then waits. */
export async function migrateWithin(client: pg.ClientBase, root: string, names = migrationNames(root)) {
  await checkMayMigrate(client)
  await lockMigrations(client, LONGEST_WAIT_MS)
  while (await applyNext(client, root, names));
}
