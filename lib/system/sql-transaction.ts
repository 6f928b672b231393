import pg from 'pg'
import { transactOn } from './create-connector'
import { notCommitted, SQL_FAILED, withEnding, type SqlTransaction } from './database'
import { runtime } from './runtime'
import { hashToken } from './tokens'
import { PLAN_ONCE } from './transaction-settings'
import { currentWork, type Work, type WorkKind } from './work'

// As Prisma reads them.
const types = new pg.TypeOverrides()
types.setTypeParser(pg.types.builtins.INT8, BigInt)

const texts = new WeakMap<TemplateStringsArray, string>()
const hashes = new Map<string, string>()

const textOf = (parts: TemplateStringsArray) =>
  texts.get(parts) ??
  texts
    .set(
      parts,
      parts.reduce((before, part, place) => `${before}$${place}${part}`),
    )
    .get(parts)!

const hashOf = (text: string) => hashes.get(text) ?? hashes.set(text, hashToken(text).slice(0, 32)).get(text)!

/** SQLSTATE of a statement that follows a failed one. */
const ALREADY_FAILED = '25P02'

/**
 * A transaction of the hot path, where Prisma's own work on a statement would cost more than the database's.
 * Its statements are planned once for each connection, and those in one `Promise.all` share a round trip.
 * Inside a transaction that the caller has open, it is that one.
 */
export async function sqlTransaction<Result>(work: (tx: SqlTransaction) => Promise<Result>, kind: WorkKind) {
  const outer = currentWork()
  if (outer.open?.tx) return work(outer.open.tx)
  if (outer.open?.sql) return work(outer.open.sql)

  const open: NonNullable<Work['open']> = {}
  const own = { ...outer, kind, open }
  const connection = await runtime()
    .takeConnection(own)
    .catch((error: unknown) => Promise.reject(notCommitted(error)))

  // The first failure says why. With none before it, ALREADY_FAILED means that the BEGIN failed.
  let failure: Error | undefined
  function fail(cause: pg.DatabaseError) {
    failure ??=
      cause.code === ALREADY_FAILED
        ? notCommitted(cause)
        : Object.assign(new Error('A statement failed.', { cause }), { code: SQL_FAILED })
    return Promise.reject(failure)
  }

  function run(text: string, values: unknown[]) {
    // By then the connection may be another's.
    if (!open.sql) throw new Error('The transaction has ended.')
    // A plan keeps the settings of the kind that it was made for.
    const name = connection.mayPrepare ? `${kind} ${hashOf(text)}` : undefined
    return connection.query({ name, text, values, types })
  }
  const read = <Rows>(text: string, ...values: unknown[]) => run(text, values).then(({ rows }) => rows as Rows, fail)
  const tx: SqlTransaction = {
    $queryRaw: (parts, ...values) => read(textOf(parts), ...values),
    $queryRawUnsafe: read,
    $executeRaw: (parts, ...values) => run(textOf(parts), values).then(({ rowCount }) => rowCount ?? 0, fail),
  }
  open.sql = tx
  return withEnding<SqlTransaction, Result>(
    () => work(tx),
    (perform) => transactOn(connection, () => perform(tx, own), PLAN_ONCE),
    (error) => failure ?? notCommitted(error),
  )
}
