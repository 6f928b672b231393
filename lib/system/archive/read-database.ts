import type pg from 'pg'
import { readKeyCheck } from '../guard-secret-key'
import { inLongTransaction } from '../long-transaction'
import { StartupError } from '../startup-error'
import { listTables, readSequences, type Table } from './catalog'
import { FORMAT, type Archive, type Part } from './format'

const PART_CHARACTERS = 1_000_000
const MOST_ROWS = 1000

async function* readTable(client: pg.ClientBase, { name, types }: Table): AsyncGenerator<Part> {
  const columns = Object.keys(types)
  const values = columns.map((column) => `${column}::text`).join()
  await client.query(`DECLARE reading NO SCROLL CURSOR FOR SELECT ${values} FROM ${name}`)
  for (let size = 10; ;) {
    const { rows } = await client.query<(string | null)[]>({ text: `FETCH ${size} FROM reading`, rowMode: 'array' })
    if (!rows.length) break
    yield { table: name, columns, rows }
    // A row may be fifty bytes or a megabyte, so each part is sized by the one before.
    const characters = rows.flat().reduce((sum, value) => sum + (value?.length ?? 0), 1)
    size = Math.min(Math.ceil((size * PART_CHARACTERS) / characters), size * 2, MOST_ROWS)
  }
  await client.query('CLOSE reading')
}

async function* readParts(client: pg.ClientBase, tables: Table[]): AsyncGenerator<Part> {
  for (const table of tables) yield* readTable(client, table)
  // Sequences stand outside the snapshot, so these are at or above every id in it.
  yield { sequences: await readSequences(client) }
}

/** Gives `use` one snapshot of the whole database, while the service goes on writing. */
export const readDatabase = <Result>(pool: pg.Pool, use: (archive: Archive) => Promise<Result>) =>
  inLongTransaction(pool, 'ISOLATION LEVEL REPEATABLE READ READ ONLY', async (client) => {
    const keyCheck = await readKeyCheck(client)
    if (!keyCheck)
      throw new StartupError('The service has never run on this database. Check DATABASE_URL and DATA_DIR.')
    const tables = await listTables(client)
    // An upgrade that begins meanwhile must wait: a table that it rewrote would look empty in this snapshot.
    await client.query(`LOCK ${tables.map(({ name }) => name).join()} IN ACCESS SHARE MODE`)
    const { rows } = await client.query<{ name: string }>(
      'SELECT migration_name AS name FROM _prisma_migrations ORDER BY migration_name',
    )
    const migrations = rows.map(({ name }) => name)
    return use({
      header: { format: FORMAT, takenAt: new Date().toISOString(), migrations, keyCheck },
      parts: readParts(client, tables),
    })
  })
