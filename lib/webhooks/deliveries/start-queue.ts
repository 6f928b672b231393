import { perProcess } from '@/lib/system/runtime'

const STARTS_PER_TICK = 8

/**
 * Starts attempts a few to a tick of the event loop. One burst would keep the next commit from its answers, so that the
 * database and the sending would alternate instead of overlapping.
 */
export const startQueue = perProcess('start queue', () => {
  const waiting: (() => void)[] = []

  function startSome() {
    for (const start of waiting.splice(0, STARTS_PER_TICK)) start()
    if (waiting.length) setImmediate(startSome)
  }

  function add(start: () => void) {
    if (waiting.push(start) === 1) setImmediate(startSome)
  }

  return {
    add,
    size: () => waiting.length,
    /** Resolves once all that waits now has started. Leases run meanwhile, so leasing must not get far ahead. */
    caughtUp: () => (waiting.length ? new Promise<void>(add) : undefined),
  }
})
