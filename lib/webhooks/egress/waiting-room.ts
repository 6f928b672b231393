import { COUNTED_OF_A_SERVER } from './handshake-queue'

/** About a second of handshakes. A lease leaves ten seconds for the wait. */
const MOST_QUEUED = 300
const CALL_EVERY_MS = 20
/** Those that were called hold their places until the queue grows, or for this long if they bring nothing. */
const HELD_MS = 500

/**
 * Holds endpoints back, in the order of their coming, while a queue for new connections is long. They wait here with
 * nothing leased, so no lease runs out, and another instance may take their deliveries.
 */
export function createWaitingRoom(onIdle: () => void) {
  const waiting: (() => void)[] = []
  let queued = 0
  let held = { places: 0, until: 0 }

  function callNext() {
    const now = performance.now()
    if (now > held.until) held = { places: 0, until: now + HELD_MS }
    const called = waiting.splice(0, Math.ceil((MOST_QUEUED - queued) / COUNTED_OF_A_SERVER) - held.places)
    held.places += called.length
    for (const call of called) call()
    if (waiting.length) setTimeout(callNext, CALL_EVERY_MS)
    else if (!queued) onIdle()
  }

  return {
    noteQueued(size: number) {
      if (size > queued) held.until = 0
      queued = size
      if (!queued && !waiting.length) onIdle()
    },
    isNeeded: () => waiting.length > 0 || queued >= MOST_QUEUED,
    wait: () => new Promise<void>((call) => waiting.push(call) === 1 && setTimeout(callNext, CALL_EVERY_MS)),
  }
}
