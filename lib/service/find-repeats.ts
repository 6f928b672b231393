import type { Publication } from '@/lib/contract/publications'
import { db } from '@/lib/system/database'
import { findKeyedEvents } from '@/lib/webhooks/events/accept-events'
import { repeats } from '@/lib/webhooks/events/draft'
import { keyOf } from '@/lib/webhooks/events/judge-drafts'
import { draftOf } from './publish-events'

/** Those of these that say the same as the stored event with their idempotency key. It takes no lock. */
export async function findRepeats(publications: Publication[]) {
  const keyed = publications.filter(({ idempotency_key }) => idempotency_key)
  if (!keyed.length) return new Set<Publication>()
  const drafts = keyed.map((event) => draftOf(event, event.partner_id))
  const stored = await findKeyedEvents(db(), drafts)
  return new Set(
    keyed.filter((_, place) => {
      const draft = drafts[place]!
      const first = stored.get(keyOf(draft.partnerId, draft.idempotencyKey!))
      return first && repeats(draft, first.content)
    }),
  )
}
