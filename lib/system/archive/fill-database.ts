import type pg from 'pg'
import { readKeyCheck } from '../guard-secret-key'
import { migrateWithin, migrationNames } from '../migrate'
import { StartupError } from '../startup-error'
import { listForeignKeys, listTables, type Table } from './catalog'
import type { Archive, Part } from './format'

async function refuseUnlessEmpty(client: pg.ClientBase) {
  for (const { name } of await listTables(client)) {
    if (!(await client.query(`SELECT FROM ${name} LIMIT 1`)).rowCount) continue
    throw new StartupError(
      `The target database already holds data (in ${name}), and nothing is overwritten. Use a new database or DATA_DIR.`,
    )
  }
}

function insertRows(
  client: pg.ClientBase,
  { name, types }: Table,
  { columns, rows }: Extract<Part, { table: string }>,
) {
  const unknown = columns.find((column) => !Object.hasOwn(types, column))
  if (unknown) throw new StartupError(`The data has a column ${name}.${unknown}, which no migration makes.`)
  const values = columns.map((column, place) => `(value ->> ${place})::${types[column]}`)
  return client.query(
    `INSERT INTO ${name} (${columns.join()}) OVERRIDING SYSTEM VALUE SELECT ${values.join()} FROM jsonb_array_elements($1)`,
    [JSON.stringify(rows)],
  )
}

async function insertParts(client: pg.ClientBase, tables: Table[], parts: Archive['parts']) {
  const foreign = new Set<string>()
  let count = 0
  for await (const part of parts) {
    if ('sequences' in part) {
      await client.query('SELECT setval(to_regclass(key), value::bigint) FROM json_each_text($1)', [part.sequences])
      continue
    }
    const table = tables.find(({ name }) => name === part.table)
    if (table) count += (await insertRows(client, table, part)).rowCount!
    else foreign.add(part.table)
  }
  for (const name of foreign) console.error(`The table ${name} is not this service's, and is left out.`)
  return count
}

/**
 * The original may have numbered more deliveries and entries since, which someone may still ask for: a million, and a
 * hundred for each second. Event ids have a rule of their own.
 */
const SKIP_IDS = `
  SELECT setval(quote_ident(sequencename),
    coalesce(last_value, 0) + 1000000 + 100 * greatest(extract(epoch FROM now() - $1::timestamptz), 0)::bigint)
  FROM pg_sequences
  WHERE schemaname = current_schema() AND data_type = 'bigint'::regtype AND sequencename <> 'events_id_seq'`

async function copyRows(client: pg.ClientBase, { header, parts }: Archive) {
  const tables = await listTables(client)
  const names = tables.map(({ name }) => name).join()
  await client.query(`LOCK ${names}`)
  if (await readKeyCheck(client))
    throw new StartupError('The service was started on the target meanwhile. Use a new one.')
  // Rows that a migration itself makes are in the archive too.
  await client.query(`TRUNCATE ${names}`)
  // Without their keys the tables may come in any order, and each key is checked once, not once a row.
  const keys = await listForeignKeys(client)
  for (const { table, name } of keys) await client.query(`ALTER TABLE ${table} DROP CONSTRAINT ${name}`)
  const count = await insertParts(client, tables, parts)
  for (const { table, name, definition } of keys) {
    await client.query(`ALTER TABLE ${table} ADD CONSTRAINT ${name} ${definition}`)
  }
  await client.query(SKIP_IDS, [header.takenAt])
  await client.query(`ANALYZE ${names}`)
  return count
}

/**
 * Gives an empty database the archive's own schema, its rows, and the migrations since. Returns the number of rows.
 * All is in the caller's transaction, so a command that is cut off leaves the database empty, and can be run again.
 */
export async function fillDatabase(client: pg.ClientBase, root: string, archive: Archive) {
  const { migrations } = archive.header
  const later = migrations.find((name) => !migrationNames(root).includes(name))
  if (later) throw new StartupError(`The data is from a later release (migration ${later}). Upgrade first.`)
  await refuseUnlessEmpty(client)
  await migrateWithin(client, root, migrations)
  const count = await copyRows(client, archive)
  await migrateWithin(client, root)
  return count
}
