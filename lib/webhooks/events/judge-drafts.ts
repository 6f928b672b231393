import { formatEventTime } from '@/lib/contract/fields'
import { publicIdOf } from '@/lib/partners/public-id'
import { contentOf, repeats, type Draft, type UnnumberedEvent } from './draft'

/** An event, stored or about to be. Repeats share one entry, so they all see the id that it is given. */
export interface Entry {
  id?: number
  content: UnnumberedEvent
}

export interface Refusal {
  index: number
  reason: 'no_partner' | 'key_conflict' | 'overlap'
}

export const keyOf = (partnerId: string, idempotencyKey: string) => `${publicIdOf(partnerId)} ${idempotencyKey}`

/**
 * Decides which drafts become new events, which repeat earlier ones, and which are refused.
 * Each group stands or falls as a whole, and one that falls leaves no trace on the others.
 */
export function judgeDrafts(groups: Draft[][], partners: Set<string>, stored: Map<string, Entry>, now: Date) {
  const [known, nowText] = [new Map(stored), formatEventTime(now)]
  const fresh: { draft: Draft; entry: Entry }[] = []

  const judged = groups.map((drafts) => {
    const ownKeys = new Map<string, Entry>()
    const ownFresh: typeof fresh = []
    const refusals: Refusal[] = []
    const entries = drafts.map((draft, index) => {
      const key = draft.idempotencyKey && keyOf(draft.partnerId, draft.idempotencyKey)
      const first = key ? (ownKeys.get(key) ?? known.get(key)) : undefined
      if (!partners.has(draft.partnerId)) refusals.push({ index, reason: 'no_partner' })
      else if (first && !repeats(draft, first.content)) refusals.push({ index, reason: 'key_conflict' })
      else if (!first && draft.overlaps) refusals.push({ index, reason: 'overlap' })
      if (first) return first
      const entry = { content: contentOf(draft, nowText) }
      if (key) ownKeys.set(key, entry)
      ownFresh.push({ draft, entry })
      return entry
    })
    if (refusals.length) return { entries: [], refusals }
    ownKeys.forEach((entry, key) => known.set(key, entry))
    ownFresh.forEach((one) => fresh.push(one))
    return { entries, refusals }
  })
  return { judged, fresh }
}
