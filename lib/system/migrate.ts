import { randomUUID } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type pg from 'pg'
import { allowSilence } from './drop-silent-connections'
import { raiseEventIds } from './raise-event-ids'
import { StartupError } from './startup-error'
import { hashToken } from './tokens'

const MIGRATION_LOCK = 7_210_001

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

/** Applies the missing migrations, a transaction each, and raises event ids above all that were ever used. */
export async function migrate(root: string, pool: pg.Pool, names = migrationNames(root)) {
  const client = await pool.connect()
  allowSilence(client)
  try {
    await client.query('SELECT pg_advisory_lock($1)', [MIGRATION_LOCK])
    await client.query(CREATE_HISTORY)
    const { rows } = await client.query<{ name: string }>('SELECT migration_name AS name FROM _prisma_migrations')
    const applied = rows.map(({ name }) => name)
    const unknown = applied.find((name) => !names.includes(name))
    if (unknown) throw new StartupError(`The database was written by a later release (migration ${unknown}). Upgrade.`)
    for (const name of names.filter((name) => !applied.includes(name))) {
      const sql = readFileSync(join(root, 'prisma/migrations', name, 'migration.sql'), 'utf8')
      await client.query('BEGIN')
      await client.query(sql)
      await client.query(ADD_TO_HISTORY, [randomUUID(), hashToken(sql), name])
      await client.query('COMMIT')
    }
    await raiseEventIds(client)
    await client.query('SELECT pg_advisory_unlock($1)', [MIGRATION_LOCK])
    client.release()
  } catch (error) {
    client.release(true)
    throw error
  }
}
