import type pg from 'pg'

export interface Table {
  name: string
  /** Each column's type, by its name. */
  types: Record<string, string>
}

/** Asks the database itself, so that no later table is forgotten. Names come quoted as SQL needs them. */
export async function listTables(client: pg.ClientBase) {
  const { rows } = await client.query<Table>(`
    SELECT quote_ident(relname) AS name,
      json_object_agg(quote_ident(attname), format_type(atttypid, atttypmod) ORDER BY attnum) AS types
    FROM pg_class class JOIN pg_attribute ON attrelid = class.oid
    WHERE relnamespace = current_schema()::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition
      AND relname <> '_prisma_migrations' AND attnum > 0 AND NOT attisdropped AND attgenerated = ''
      AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = class.tableoid AND objid = class.oid AND deptype = 'e')
    GROUP BY relname ORDER BY relname`)
  return rows
}

export async function listForeignKeys(client: pg.ClientBase) {
  const { rows } = await client.query<{ table: string; name: string; definition: string }>(`
    SELECT conrelid::regclass::text AS "table", quote_ident(conname) AS name, pg_get_constraintdef(oid) AS definition
    FROM pg_constraint WHERE contype = 'f' AND connamespace = current_schema()::regnamespace AND conparentid = 0
    ORDER BY oid`)
  return rows
}

/** The last value of each sequence that has been used. */
export async function readSequences(client: pg.ClientBase) {
  const { rows } = await client.query<{ name: string; value: string }>(`
    SELECT quote_ident(sequencename) AS name, last_value::text AS value FROM pg_sequences
    WHERE schemaname = current_schema() AND last_value IS NOT NULL ORDER BY sequencename`)
  return Object.fromEntries(rows.map(({ name, value }) => [name, value]))
}
