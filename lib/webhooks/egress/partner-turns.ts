export type PartnerTurns = ReturnType<typeof createPartnerTurns>

/**
 * Orders the requests that wait for a connection to one server, which many schools may share. Partners take turns.
 * Every second turn goes to one that has only just come, so a lone request does not wait for a round of the others.
 */
export function createPartnerTurns() {
  const waiting = new Map<string, (() => void)[]>()
  const [newcomers, served] = [[], []] as [string[], string[]]
  let size = 0
  let turns = 0

  return {
    size: () => size,
    add(partnerId: string, admit: () => void) {
      size++
      if (waiting.get(partnerId)?.push(admit)) return
      waiting.set(partnerId, [admit])
      newcomers.push(partnerId)
    },
    admitNext() {
      const [first, second] = turns++ % 2 ? [served, newcomers] : [newcomers, served]
      const partnerId = first.shift() ?? second.shift()!
      const own = waiting.get(partnerId)!
      size--
      own.shift()!()
      if (own.length) served.push(partnerId)
      else waiting.delete(partnerId)
    },
  }
}
