import { createAlternation } from './alternation'

export type PartnerTurns = ReturnType<typeof createPartnerTurns>

/** Orders the requests that wait for a connection to one server, which many schools may share. */
export function createPartnerTurns() {
  const waiting = new Map<string, (() => void)[]>()
  const partners = createAlternation<string>()
  let size = 0

  return {
    size: () => size,
    add(partnerId: string, admit: () => void) {
      size++
      if (waiting.get(partnerId)?.push(admit)) return
      waiting.set(partnerId, [admit])
      partners.add(partnerId, true)
    },
    admitNext() {
      const partnerId = partners.take()
      const own = waiting.get(partnerId)!
      size--
      own.shift()!()
      if (own.length) partners.add(partnerId, false)
      else waiting.delete(partnerId)
    },
  }
}
