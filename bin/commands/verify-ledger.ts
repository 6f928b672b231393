import type pg from 'pg'
import { verifyBooks } from '@/lib/metering/ledger/verify-books'
import { inLongTransaction } from '@/lib/system/long-transaction'
import type { GivenSettings } from '@/lib/system/settings'
import { StartupError } from '@/lib/system/startup-error'
import { withSnapshot } from './with-pool'

async function readBooks(client: pg.ClientBase) {
  const { rowCount } = await client.query(`SELECT WHERE to_regclass('ledger_entries') IS NOT NULL`)
  if (!rowCount)
    throw new StartupError('This database has no ledger yet. Start this release of the service on it first.')
  return verifyBooks(client)
}

/** Changes nothing. Exits with 1 if any partner's books are off. */
export async function verifyLedger(given: GivenSettings) {
  const books = await withSnapshot(given, (pool) =>
    inLongTransaction(pool, 'ISOLATION LEVEL REPEATABLE READ READ ONLY', readBooks),
  )
  const off = books.filter(({ faults }) => faults.length)
  for (const { partnerId, faults } of off) for (const fault of faults) console.log(`${partnerId}: ${fault}.`)
  console.log(`Partners checked: ${books.length}. ${off.length ? `Off: ${off.length}.` : 'The books balance.'}`)
  if (off.length) process.exitCode = 1
}
