import type { Prisma } from './generated/client'
import { perProcess, runtime } from './runtime'
import { WALK_INDEXES } from './transaction-settings'
import { currentWork, workAs, type Work, type WorkKind } from './work'

export type Transaction = Prisma.TransactionClient

/** What the hot path asks of a transaction. Prisma's will do, and so will the lighter `sqlTransaction`. */
export interface SqlTransaction {
  $queryRaw<Rows>(parts: TemplateStringsArray, ...values: unknown[]): Promise<Rows>
  /** `text` must be one of a fixed few. */
  $queryRawUnsafe<Rows>(text: string, ...values: unknown[]): Promise<Rows>
  $executeRaw(parts: TemplateStringsArray, ...values: unknown[]): Promise<number>
}

function openTransaction({ open }: Work) {
  if (open?.sql) throw new Error('Prisma cannot be used inside sqlTransaction.')
  return open?.tx
}

/** Inside a transaction this is that transaction: the embedded database has no second connection to wait for. */
export const db = (): Transaction => openTransaction(currentWork()) ?? runtime().db

interface Ending {
  statements: Promise<unknown>[]
  acts: (() => void)[]
}

const endings = perProcess('transaction endings', () => new WeakMap<SqlTransaction, Ending>())

/** Runs `act` if and when the transaction has committed. It must not throw. */
export const afterCommit = (tx: SqlTransaction, act: () => void) => void endings().get(tx)!.acts.push(act)

/**
 * For a statement whose result the transaction does not need: it can then share the round trip of the COMMIT.
 * If it fails, so does the transaction. Otherwise `act` is given its result after the commit.
 */
export function withCommit<Result>(tx: SqlTransaction, statement: Promise<Result>, act?: (result: Result) => void) {
  let result: Result
  const answered = statement.then((given) => (result = given))
  answered.catch(() => {})
  endings().get(tx)!.statements.push(answered)
  if (act) afterCommit(tx, () => act(result))
}

export const notCommitted = (cause: unknown) =>
  Object.assign(new Error('A transaction could not begin or commit.', { cause }), { code: 'P2028' })

/**
 * What both kinds of transaction share. `enclose` begins one, calls `perform` with it, and commits. An error that is not
 * the work's own goes through `explain`.
 */
export async function withEnding<Tx extends SqlTransaction, Result>(
  work: (tx: Tx, ending: Ending) => Promise<Result>,
  enclose: (perform: (tx: Tx, own: Work) => Promise<Result>) => Promise<Result>,
  explain: (error: unknown) => Error = notCommitted,
) {
  const ending: Ending = { statements: [], acts: [] }
  let thrownByWork: unknown
  async function perform(tx: Tx, own: Work) {
    endings().set(tx, ending)
    try {
      return await workAs(own, () => work(tx, ending))
    } catch (error) {
      throw (thrownByWork = error)
    } finally {
      own.open!.tx = own.open!.sql = undefined
    }
  }
  const result = await enclose(perform).catch((error: unknown) => {
    throw error === thrownByWork ? error : explain(error)
  })
  await Promise.all(ending.statements.splice(0))
  for (const act of ending.acts.splice(0)) act()
  return result
}

/** Runs `work` in a transaction, or in the one that the caller already has open. */
export async function transaction<Result>(work: (tx: Transaction) => Promise<Result>, kind?: WorkKind) {
  const outer = currentWork()
  const joined = openTransaction(outer)
  if (joined) return work(joined)

  const own = { ...outer, kind: kind ?? outer.kind }
  return withEnding<Transaction, Result>(
    async (tx, { statements }) => {
      const result = await work(tx)
      // Prisma sends no statement beside its COMMIT.
      await Promise.all(statements)
      return result
    },
    (perform) => workAs(own, () => runtime().db.$transaction((tx) => perform(tx, { ...own, open: { tx } }))),
  )
}

/** For a read of history whose best plan the statistics may hide. */
export const indexedRead = <Result>(read: (tx: Transaction) => Promise<Result>) =>
  transaction((tx) => tx.$executeRawUnsafe(WALK_INDEXES).then(() => read(tx)))

/** So many rows become an answer in a few milliseconds. A larger page is read in several goes, so as to block nobody. */
export const ROWS_AT_ONCE = 100

interface DatabaseError {
  name?: string
  code?: string
  clientVersion?: string
  meta?: { driverAdapterError?: { cause?: { originalCode?: string } } }
  cause?: { originalCode?: string; code?: string }
}

/** The code of an error in `sqlTransaction`, whose cause is the driver's. */
export const SQL_FAILED = 'sql_failed'

// Prisma's codes for no connection, a closed one, an exhausted pool and a lapsed transaction.
const PRISMA_AWAY = /^(P1\d{3}|P2024|P2028|P2034|P2037)$/
// SQLSTATE: connection, read-only or timed-out transaction, rollback, resources, shutdown, I/O; or the socket's code.
const SQL_AWAY = /^(08|25006|25P03|40|53|57|58|E)/

/** Tells "try again later" from a mistake in a query. */
export function isDatabaseAway(error: unknown) {
  const { name, code = '', clientVersion, meta, cause } = (error ?? {}) as DatabaseError
  if (PRISMA_AWAY.test(code)) return true
  if (code === SQL_FAILED) return !cause?.code || SQL_AWAY.test(cause.code)
  // Prisma puts its version on every error that passes through it.
  if (!clientVersion || name === 'PrismaClientValidationError') return false
  const sqlState = (meta?.driverAdapterError?.cause ?? cause)?.originalCode
  if (sqlState) return SQL_AWAY.test(sqlState)
  // What is left is a verdict of Prisma's own, or an error of the socket.
  return code === 'P2010' || !/^P2\d{3}$/.test(code)
}
