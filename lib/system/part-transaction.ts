import { transaction, type Transaction } from './database'
import { WALK_INDEXES } from './transaction-settings'

/**
 * A transaction for one part of long work. Its statements take the first few of very many rows, and a bitmap scan or a sort
 * would gather them all first.
 */
export const partTransaction = <Result>(work: (tx: Transaction) => Promise<Result>) =>
  transaction(async (tx) => {
    await tx.$executeRawUnsafe(`${WALK_INDEXES}; SET LOCAL enable_bitmapscan = off; SET LOCAL enable_sort = off`)
    return work(tx)
  })
