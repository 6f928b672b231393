import pg from 'pg'
import { transactOn } from './create-connector'
import { gatherActs, notCommitted, SQL_FAILED, type SqlTransaction } from './database'
import { runtime } from './runtime'
import { hashToken } from './tokens'
import { PLAN_ONCE } from './transaction-settings'
import { currentWork, workAs, type Work, type WorkKind } from './work'

// As Prisma reads them.
const types = new pg.TypeOverrides()
types.setTypeParser(pg.types.builtins.INT8, BigInt)

const statements = new WeakMap<TemplateStringsArray, { text: string; hash: string }>()

function statementOf(parts: TemplateStringsArray) {
  if (!statements.has(parts)) {
    const text = parts.reduce((before, part, place) => `${before}$${place}${part}`)
    statements.set(parts, { text, hash: hashToken(text).slice(0, 32) })
  }
  return statements.get(parts)!
}

const failed = (cause: Error) => Object.assign(new Error('A statement failed.', { cause }), { code: SQL_FAILED })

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

  function run(parts: TemplateStringsArray, values: unknown[]) {
    // By then the connection may be another's.
    if (!open.sql) throw new Error('The transaction has ended.')
    const { text, hash } = statementOf(parts)
    // A plan keeps the settings of the kind that it was made for.
    return connection.query({ name: connection.mayPrepare ? `${kind} ${hash}` : undefined, text, values, types })
  }
  const fail = (error: Error) => Promise.reject(failed(error))
  const tx: SqlTransaction = {
    $queryRaw: <Rows>(parts: TemplateStringsArray, ...values: unknown[]) =>
      run(parts, values).then(({ rows }) => rows as Rows, fail),
    $executeRaw: (parts, ...values) => run(parts, values).then(({ rowCount }) => rowCount ?? 0, fail),
  }
  const actAfterCommit = gatherActs((open.sql = tx))

  let thrownByWork: unknown
  async function perform() {
    try {
      return await workAs(own, () => work(tx))
    } catch (error) {
      throw (thrownByWork = error)
    } finally {
      open.sql = undefined
    }
  }
  const result = await transactOn(connection, perform, PLAN_ONCE).catch((error: unknown) => {
    throw error === thrownByWork ? error : notCommitted(error)
  })
  actAfterCommit()
  return result
}
