import { transaction, type SqlTransaction, type Transaction } from '@/lib/system/database'
import { perProcess } from '@/lib/system/runtime'
import { currentWork } from '@/lib/system/work'
import { partnerNotFound } from './public-id'

/**
 * Takes these partners' locks until the transaction ends, and returns the ids that exist and are not erased.
 * Whatever changes a partner's events, endpoints, lessons or balance takes this lock first. Hold it briefly:
 * shared commits wait for it.
 */
export async function lockPartners(tx: SqlTransaction, partnerIds: readonly string[]) {
  const rows = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM partners WHERE id = ANY(${[...new Set(partnerIds)]}::text[]) AND erased_at IS NULL
    ORDER BY id FOR NO KEY UPDATE`
  return new Set(rows.map(({ id }) => id))
}

/** Like `lockPartners`, for ids as the platform gives them. Returns the key of each that exists. */
export async function lockPartnersByPublicId(tx: SqlTransaction, publicIds: readonly string[]) {
  const rows = await tx.$queryRaw<{ id: string; publicId: string }[]>`
    SELECT id, public_id AS "publicId" FROM partners WHERE public_id = ANY(${[...new Set(publicIds)]}::text[])
    ORDER BY id FOR NO KEY UPDATE`
  return new Map(rows.map(({ id, publicId }) => [publicId, id]))
}

const lastInLine = perProcess('partner lines', () => new Map<string, Promise<unknown>>())

/**
 * Runs `work` in a transaction that holds the partner's lock. 404 if there is no such partner.
 * A partner's calls wait their turn here, and not in the database, where they would take every connection.
 */
export async function withPartnerLock<Result>(partnerId: string, work: (tx: Transaction) => Promise<Result>) {
  const run = () =>
    transaction(async (tx) => {
      if (!(await lockPartners(tx, [partnerId])).size) throw partnerNotFound(partnerId)
      return work(tx)
    })
  // Those ahead in the line may be waiting for this transaction's connection or lock.
  if (currentWork().open?.tx) return run()
  const lines = lastInLine()
  const turn = lines.get(partnerId)?.then(run, run) ?? run()
  lines.set(partnerId, turn)
  return turn.finally(() => lines.get(partnerId) === turn && lines.delete(partnerId))
}
