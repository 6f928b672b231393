import type { AnyEvent } from '@/lib/contract/events'
import { lockPartners } from '@/lib/partners/lock-partners'
import type { SqlTransaction } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { searchKey } from '@/lib/system/tokens'
import { wakeAfterCommit } from '@/lib/system/wake-after-commit'
import type { Draft } from './draft'
import { wakeReadersAfterCommit } from './feed-readers'
import { judgeDrafts, keyOf, type Entry, type Refusal } from './judge-drafts'
import { storeEvents } from './store-events'

/** A group's events in the order given, or else why it was refused. */
export interface Verdict {
  events: AnyEvent[]
  refusals: Refusal[]
}

export async function findKeyedEvents(tx: SqlTransaction, drafts: Draft[]) {
  const keyed = drafts.flatMap(({ partnerId, idempotencyKey: key }) => (key ? { partnerId, key } : []))
  if (!keyed.length) return new Map<string, Entry>()
  const asked = keyed.map(({ partnerId, key }, place) => ({ place, partner: partnerId, key: searchKey(key) }))
  const rows = await tx.$queryRaw<{ place: number; body: string }[]>`
    SELECT place, body FROM json_to_recordset(${JSON.stringify(asked)}::json) asked (place int, partner text, key text),
    LATERAL (SELECT body FROM events WHERE idempotency_key = key AND partner_id = partner LIMIT 1) event`
  return new Map(
    rows.map(({ place, body }) => {
      const { id, ...content } = JSON.parse(body) as AnyEvent
      return [keyOf(keyed[place]!.partnerId, keyed[place]!.key), { id, content }]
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

/** For a caller that has locked the partners itself. A draft of any other partner is refused. */
export async function acceptUnderLocks(tx: SqlTransaction, groups: Draft[][], partners: Set<string>) {
  const { judged, fresh } = judgeDrafts(groups, partners, await findKeyedEvents(tx, groups.flat()), new Date())
  const { ids, owed } = fresh.length ? await storeEvents(tx, fresh) : { ids: [], owed: [] }
  fresh.forEach(({ entry }, place) => (entry.id = ids[place]))
  const { takeUp } = runtime().engine
  if (takeUp) takeUp(tx, owed)
  else
    wakeAfterCommit(
      tx,
      owed.map(({ endpointId }) => endpointId),
    )
  wakeReadersAfterCommit(tx, fresh, ids)
  return judged.map(({ entries, refusals }): Verdict => {
    return { events: entries.map(({ id, content }: Entry) => ({ id: id!, ...content })), refusals }
  })
}
