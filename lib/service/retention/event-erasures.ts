import { db } from '@/lib/system/database'
import { perProcess } from '@/lib/system/runtime'
import { BEGINNING, eraseEventBatch, type Place } from './erase-event-batch'

interface Progress {
  /** Every event up to here has been looked at once. Those that are left had a pending delivery then. */
  seen: Place
  /** How far the next look at those has come. */
  seenAgain: Place
}

const progressByPartner = perProcess('retention progress', () => new Map<string, Progress>())

/** A paused endpoint may hold a million old events. So they are looked at again only a batch a run, while none goes. */
async function* eraseForPartner(partnerId: string, before: Date) {
  const progress = progressByPartner().get(partnerId) ?? { seen: BEGINNING, seenAgain: BEGINNING }
  progressByPartner().set(partnerId, progress)
  for (let more = true; more;) {
    const batch = await eraseEventBatch(partnerId, before, progress.seen)
    progress.seen = batch.reached
    more = batch.more
    yield
  }
  for (let more = true; more;) {
    const batch = await eraseEventBatch(partnerId, before, progress.seenAgain)
    progress.seenAgain = batch.more ? batch.reached : BEGINNING
    more = batch.more && batch.erased > 0
    yield
  }
}

/** One task for each partner that has events from before this moment. Each step of a task is one batch. */
export async function eventErasures(before: Date) {
  const partners = await db().$queryRaw<{ id: string }[]>`
    SELECT id FROM partners WHERE (SELECT min(accepted_at) FROM events WHERE partner_id = partners.id) < ${before}`
  return partners.map(({ id }) => eraseForPartner(id, before))
}
