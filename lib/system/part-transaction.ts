import { transaction, type Transaction } from './database'
import { WALK_INDEXES } from './transaction-settings'

/**
 * A transaction for one part of long work. Its statements take the first few of very many rows, and a bitmap scan
 * would gather them all first, with every one that earlier parts have deleted.
 */
export const partTransaction = <Result>(work: (tx: Transaction) => Promise<Result>) =>
  transaction(async (tx) => {
    await tx.$executeRawUnsafe(`${WALK_INDEXES}; SET LOCAL enable_bitmapscan = off`)
    return work(tx)
  })
