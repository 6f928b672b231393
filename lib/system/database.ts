import type { Prisma } from './generated/client'
import { runtime } from './runtime'

export type Transaction = Prisma.TransactionClient

export const db = () => runtime().db

/** Inside `work`, use only `tx`: the embedded database has one connection, so `db()` would wait for ever. */
export async function transaction<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
  let thrownByWork: unknown
  try {
    return await db().$transaction((tx) =>
      work(tx).catch((error: unknown) => {
        thrownByWork = error
        throw error
      }),
    )
  } catch (error) {
    if (error === thrownByWork) throw error
    throw Object.assign(new Error('A transaction could not begin or commit.', { cause: error }), { code: 'P2028' })
  }
}

interface DatabaseError {
  name?: string
  code?: string
  clientVersion?: string
  meta?: { driverAdapterError?: { cause?: { originalCode?: string } } }
  cause?: { originalCode?: string }
}

// Prisma's codes for no connection, a closed one, an exhausted pool and a lapsed transaction.
const PRISMA_AWAY = /^(P1\d{3}|P2024|P2028|P2034|P2037)$/
// SQLSTATE: connection, read-only or timed-out transaction, rollback, resources, shutdown, I/O.
const SQL_AWAY = /^(08|25006|25P03|40|53|57|58)/

/** Tells "try again later" from a mistake in a query. */
export function isDatabaseAway(error: unknown) {
  const { name, code = '', clientVersion, meta, cause } = (error ?? {}) as DatabaseError
  if (PRISMA_AWAY.test(code)) return true
  // Prisma puts its version on every error that passes through it.
  if (!clientVersion || name === 'PrismaClientValidationError') return false
  const sqlState = (meta?.driverAdapterError?.cause ?? cause)?.originalCode
  if (sqlState) return SQL_AWAY.test(sqlState) || sqlState.startsWith('E')
  // What is left is a verdict of Prisma's own, or an error of the socket.
  return code === 'P2010' || !/^P2\d{3}$/.test(code)
}
