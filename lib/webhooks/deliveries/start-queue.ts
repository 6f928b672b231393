import { perProcess } from '@/lib/system/runtime'

/** A tick's starts may take half as long as all else did since the last, within these bounds. */
const TICK_MS = { least: 0.2, most: 5 }

/**
 * Starts attempts a few to a tick of the event loop. One burst would keep the next commit from its answers, so that the
 * database and the sending would alternate instead of overlapping.
 */
export const startQueue = perProcess('start queue', () => {
  const waiting: (() => void)[] = []
  let pausedAt = 0

  function pause() {
    pausedAt = performance.now()
    setImmediate(startSome)
  }

  function startSome() {
    const now = performance.now()
    const until = now + Math.min(Math.max((now - pausedAt) / 2, TICK_MS.least), TICK_MS.most)
    while (waiting.length && performance.now() < until) waiting.shift()!()
    if (waiting.length) pause()
  }

  function add(start: () => void) {
    if (waiting.push(start) === 1) pause()
  }

  return {
    add,
    size: () => waiting.length,
    /** Resolves once all that waits now has started. Leases run meanwhile, so leasing must not get far ahead. */
    caughtUp: () => (waiting.length ? new Promise<void>(add) : undefined),
  }
})
