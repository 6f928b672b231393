import { lockPartners } from '@/lib/partners/lock-partners'
import { createPartSizer } from '@/lib/system/part-size'
import { partTransaction } from '@/lib/system/part-transaction'
import { perProcess } from '@/lib/system/runtime'
import { BEGINNING, EVENT_BATCH, eraseEventBatch, type Place } from './erase-event-batch'

const PARTNERS_PER_PART = 250

interface Progress {
  /** Every event up to here has been looked at once. Those that are left were still owed then. */
  seen: Place
  /** How far the next look at those has come. */
  seenAgain: Place
}

const progressByPartner = perProcess('retention progress', () => new Map<string, Progress>())

/**
 * Returns the `part` that erases one partner's old events. A paused endpoint may hold a million of them, so those
 * that were spared are looked at again only a batch a run, while none goes.
 */
function erasureOfEvents(partnerId: string, before: Date) {
  const progress = progressByPartner().get(partnerId) ?? { seen: BEGINNING, seenAgain: BEGINNING }
  progressByPartner().set(partnerId, progress)
  const sized = createPartSizer(25, EVENT_BATCH)
  let firstLook = true
  return async () => {
    const after = firstLook ? progress.seen : progress.seenAgain
    const batch = await partTransaction(async (tx) => {
      const found = await lockPartners(tx, [partnerId])
      return found.size ? sized((limit) => eraseEventBatch(tx, { partnerId, before, after, limit })) : null
    })
    if (!batch) return false
    if (firstLook) {
      progress.seen = batch.reached
      firstLook = batch.more
      return true
    }
    progress.seenAgain = batch.more ? batch.reached : BEGINNING
    return batch.more && batch.erased > 0
  }
}

/** Returns the `part` that goes through the partners, and hands `add` a task for each that has events from before. */
export function searchForOldEvents(before: Date, add: (part: () => Promise<boolean>) => void) {
  let after = ''
  return async () => {
    const partners = await partTransaction(
      (tx) => tx.$queryRaw<{ id: string; oldest: Date | null }[]>`
        SELECT id, (SELECT min(accepted_at) FROM events WHERE partner_id = partners.id AND accepted_at < ${before}) AS oldest
        FROM partners WHERE id > ${after} AND erased_at IS NULL ORDER BY id LIMIT ${PARTNERS_PER_PART}`,
    )
    for (const { id, oldest } of partners) if (oldest) add(erasureOfEvents(id, before))
    after = partners.at(-1)?.id ?? after
    return partners.length === PARTNERS_PER_PART
  }
}
