import { notFound } from '@/lib/contract/problem'
import { transaction, type Transaction } from '@/lib/system/database'

/**
 * Takes these partners' locks until the transaction ends, and returns the ids that exist.
 * Whatever changes a partner's events, endpoints, lessons or balance takes this lock first. Hold it briefly:
 * shared commits wait for it.
 */
export async function lockPartners(tx: Transaction, partnerIds: readonly string[]) {
  const rows = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM partners WHERE id = ANY(${[...new Set(partnerIds)]}::text[]) ORDER BY id FOR NO KEY UPDATE`
  return new Set(rows.map(({ id }) => id))
}

/** Runs `work` in a transaction that holds the partner's lock. 404 if there is no such partner. */
export const withPartnerLock = <Result>(partnerId: string, work: (tx: Transaction) => Promise<Result>) =>
  transaction(async (tx) => {
    if (!(await lockPartners(tx, [partnerId])).size) throw notFound('partner', partnerId)
    return work(tx)
  })
