import { createAlternation } from './alternation'
import { COUNTED_OF_A_SERVER } from './handshake-queue'

/** About a second of handshakes. A lease leaves ten seconds for the wait. */
const MOST_QUEUED = 300
const CALL_EVERY_MS = 20

/** Called when it is an endpoint's turn. Its place in the queue is held until what this returns has resolved. */
export type Enter = () => Promise<void> | undefined

/**
 * Holds endpoints back while a queue for new connections is long. They wait here with nothing leased, so no lease runs
 * out, and another instance may take their deliveries. One that comes back with more of a backlog is no newcomer.
 */
export function createWaitingRoom(onIdle: () => void) {
  const waiting = createAlternation<Enter>()
  let queued = 0
  let entering = 0

  function callNext() {
    while (waiting.size() && queued + entering * COUNTED_OF_A_SERVER < MOST_QUEUED) {
      entering++
      void Promise.resolve(waiting.take()()).then(() => entering--)
    }
    if (waiting.size()) setTimeout(callNext, CALL_EVERY_MS)
    else if (!queued) onIdle()
  }

  return {
    noteQueued(size: number) {
      queued = size
      if (!queued && !waiting.size()) onIdle()
    },
    isNeeded: () => waiting.size() > 0 || queued >= MOST_QUEUED,
    join(enter: Enter, isNewcomer: boolean) {
      if (!waiting.size()) setTimeout(callNext, CALL_EVERY_MS)
      waiting.add(enter, isNewcomer)
    },
  }
}
