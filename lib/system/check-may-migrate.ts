import type pg from 'pg'
import { StartupError } from './startup-error'

interface Rights {
  readOnly: boolean
  user: string
  database: string
  /** Null if the search path has none that the user may use. */
  schema: string | null
  mayCreate: boolean | null
  /** Who made the service's tables, if this user cannot act as that one. */
  otherOwner: string | null
}

const READ_RIGHTS = `
  SELECT pg_is_in_recovery() OR current_setting('transaction_read_only')::boolean AS "readOnly",
    quote_ident(current_user) AS "user", quote_ident(current_database()) AS database,
    quote_ident(current_schema()) AS schema, has_schema_privilege(current_schema(), 'CREATE') AS "mayCreate",
    (SELECT relowner::regrole::text FROM pg_class
     WHERE oid = to_regclass('_prisma_migrations') AND NOT pg_has_role(relowner, 'USAGE')
       AND NOT has_table_privilege(oid, 'INSERT')) AS "otherOwner"`

/** Since PostgreSQL 15 a new user may create nothing, so this is the commonest refusal on a provider's database. */
export async function checkMayMigrate(client: pg.Pool | pg.ClientBase) {
  const { readOnly, user, database, schema, mayCreate, otherOwner } = (await client.query<Rights>(READ_RIGHTS)).rows[0]!
  if (readOnly) {
    throw new StartupError(
      'DATABASE_URL leads to a read-only server: a standby, or one with default_transaction_read_only on, as providers ' +
        'set on a full disk. Name the primary, or list all the hosts.',
    )
  }
  if (otherOwner) {
    throw new StartupError(
      `The tables in ${database} belong to ${otherOwner}. Put that user in DATABASE_URL, or as an administrator run: GRANT ${otherOwner} TO ${user};`,
    )
  }
  if (!mayCreate) {
    throw new StartupError(
      `The user ${user} may not create tables. As the owner of the database ${database}, connect to it and run: ` +
        `GRANT USAGE, CREATE ON SCHEMA ${schema ?? 'public'} TO ${user};`,
    )
  }
}
