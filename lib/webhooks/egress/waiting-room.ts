import { COUNTED_OF_A_SERVER } from './handshake-queue'

/** About a second of handshakes. A lease leaves ten seconds for the wait. */
const MOST_QUEUED = 300
const CALL_EVERY_MS = 20

/** Called when it is an endpoint's turn. Its place in the queue is held until what this returns has resolved. */
export type Enter = () => Promise<void> | undefined

/**
 * Holds endpoints back, in the order of their coming, while a queue for new connections is long. They wait here with
 * nothing leased, so no lease runs out, and another instance may take their deliveries.
 */
export function createWaitingRoom(onIdle: () => void) {
  const waiting: Enter[] = []
  let queued = 0
  let entering = 0

  function callNext() {
    const places = Math.ceil((MOST_QUEUED - queued) / COUNTED_OF_A_SERVER) - entering
    for (const enter of waiting.splice(0, places)) {
      entering++
      void Promise.resolve(enter()).then(() => entering--)
    }
    if (waiting.length) setTimeout(callNext, CALL_EVERY_MS)
    else if (!queued) onIdle()
  }

  return {
    noteQueued(size: number) {
      queued = size
      if (!queued && !waiting.length) onIdle()
    },
    isNeeded: () => waiting.length > 0 || queued >= MOST_QUEUED,
    join: (enter: Enter) => void (waiting.push(enter) === 1 && setTimeout(callNext, CALL_EVERY_MS)),
  }
}
