import { perProcess } from '@/lib/system/runtime'
import { EVENTS_IN_BLOCK } from './read-names'

// All that accepting does for the search. It only says whom to look at, so a count that is lost or too high does no harm.
const counts = perProcess('events since a look for a block', () => new Map<string, number>())

export function countNewEvents(events: { partner_id: string }[]) {
  const byPartner = counts()
  for (const { partner_id } of events) byPartner.set(partner_id, (byPartner.get(partner_id) ?? 0) + 1)
}

/** The partners that may have a block's worth of events by now, with other instances' events. Their counts start again. */
export function takeBusyPartners() {
  const busy = [...counts()].flatMap(([partnerId, count]) => (count >= EVENTS_IN_BLOCK / 2 ? partnerId : []))
  for (const partnerId of busy) counts().delete(partnerId)
  return busy
}
