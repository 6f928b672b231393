/** About a second of handshakes. A lease leaves ten seconds for the wait. */
const MOST_QUEUED = 300
/** What one endpoint brings to the queue, with the default `max_in_flight`. */
const QUEUED_BY_EACH = 10
const CALL_EVERY_MS = 20

/**
 * Holds endpoints back, in the order of their coming, while the queue for new connections is long. They wait here with
 * nothing leased, so no lease runs out, and another instance may take their deliveries.
 */
export function createWaitingRoom(countQueued: () => number) {
  const waiting: (() => void)[] = []

  function callNext() {
    const places = Math.ceil((MOST_QUEUED - countQueued()) / QUEUED_BY_EACH)
    for (const call of waiting.splice(0, places)) call()
    if (waiting.length) setTimeout(callNext, CALL_EVERY_MS)
  }

  return {
    isNeeded: () => waiting.length > 0 || countQueued() >= MOST_QUEUED,
    wait: () => new Promise<void>((call) => waiting.push(call) === 1 && setTimeout(callNext, CALL_EVERY_MS)),
  }
}
