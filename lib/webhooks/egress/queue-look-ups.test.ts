import { expect, onTestFinished, test, vi } from 'vitest'
import { LOOK_UPS_AT_ONCE } from './look-up-process'
import { isOwnLookUpFault } from './own-faults'
import { createLookUpQueue } from './queue-look-ups'

// Processes whose every look-up hangs, with no resolver asked.
vi.mock('./look-up-process', async (original) => ({
  ...(await original()),
  startLookUpProcess() {
    const open = []
    return {
      ask: (question) => open.push(question),
      end: (error) => open.splice(0).forEach(({ reject }) => reject(error)),
      hasEnded: () => false,
      countOpen: () => open.length,
      countOlderThan: () => open.length,
    }
  },
}))

test('a look-up that is cut short to make room is our fault', async () => {
  const queue = createLookUpQueue()
  onTestFinished(queue.close)
  const [first] = Array.from({ length: 4 * LOOK_UPS_AT_ONCE + 1 }, () =>
    queue.lookUp('slow', 0).catch((error) => error),
  )
  expect(isOwnLookUpFault(await first)).toBe(true)
})
