import type { AnyEvent } from '@/lib/contract/events'
import { lockPartners } from '@/lib/partners/lock-partners'
import { publicIdOf } from '@/lib/partners/public-id'
import { afterCommit, type SqlTransaction } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { searchKey } from '@/lib/system/tokens'
import { wakeAfterCommit } from '@/lib/system/wake-after-commit'
import { DELIVERY, workAs } from '@/lib/system/work'
import type { Draft } from './draft'
import { wakeReadersAfterCommit } from './feed-readers'
import { judgeDrafts, keyOf, type Entry, type Refusal } from './judge-drafts'
import { storeEvents } from './store-events'

/** A group's events in the order given, or else why it was refused. */
export interface Verdict {
  events: AnyEvent[]
  refusals: Refusal[]
}

/** The stored events that have these drafts' keys. A `partnerId` may be the platform's id, so it can go with the lock. */
export async function findKeyedEvents(tx: SqlTransaction, drafts: Pick<Draft, 'partnerId' | 'idempotencyKey'>[]) {
  const keyed = drafts.filter(({ idempotencyKey }) => idempotencyKey)
  if (!keyed.length) return new Map<string, Entry>()
  const partners = JSON.stringify(keyed.map(({ partnerId }) => publicIdOf(partnerId)))
  const keys = JSON.stringify(keyed.map(({ idempotencyKey }) => searchKey(idempotencyKey!)))
  const rows = await tx.$queryRaw<{ place: number; body: string }[]>`
    SELECT place::int - 1 AS place, body
    FROM ROWS FROM (json_array_elements_text(${partners}::json), json_array_elements_text(${keys}::json))
      WITH ORDINALITY asked (partner, key, place),
    LATERAL (
      SELECT body FROM events
      WHERE idempotency_key = key AND partner_id = (SELECT id FROM partners WHERE public_id = partner) LIMIT 1) event`
  return new Map(
    rows.map(({ place, body }) => {
      const { id, ...content } = JSON.parse(body) as AnyEvent
      return [keyOf(keyed[place]!.partnerId, keyed[place]!.idempotencyKey!), { id, content }]
    }),
  )
}

/**
 * The one way in. Each group is stored whole or not at all, in the caller's transaction.
 * Returns a verdict for each group. The endpoints are woken after the commit.
 */
export async function acceptEvents(tx: SqlTransaction, groups: Draft[][]) {
  // Without the lock a lower id could commit after a higher one, and the feed would skip it.
  const partners = await lockPartners(
    tx,
    groups.flat().map(({ partnerId }) => partnerId),
  )
  return acceptUnderLocks(tx, groups, partners)
}

/**
 * For a caller that has locked the partners itself, and may have asked `findKeyedEvents` since.
 * A draft of any other partner is refused. Given `keyed`, its one statement is sent at once, and may go `withCommit`.
 */
export async function acceptUnderLocks(
  tx: SqlTransaction,
  groups: Draft[][],
  partners: Set<string>,
  keyed?: Map<string, Entry>,
) {
  const stored = keyed ?? (await findKeyedEvents(tx, groups.flat()))
  const { judged, fresh } = judgeDrafts(groups, partners, stored, new Date())
  if (fresh.length) {
    const offer = runtime().engine.offer()
    const { ids, leased, queued } = await storeEvents(tx, fresh, offer)
    fresh.forEach(({ entry }, place) => (entry.id = ids[place]))
    if (offer) afterCommit(tx, () => void workAs(DELIVERY, () => leased.forEach(offer.send)))
    wakeAfterCommit(tx, queued)
    wakeReadersAfterCommit(tx, fresh, ids)
  }
  return judged.map(({ entries, refusals }): Verdict => {
    return { events: entries.map(({ id, content }: Entry) => Object.assign({ id: id! }, content)), refusals }
  })
}
