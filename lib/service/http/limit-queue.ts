import { Problem } from '@/lib/contract/problem'
import { runtime } from '@/lib/system/runtime'

/** A burst of quick calls is over before its first is this old. A pile of dear ones is not. */
const PILE = { count: 12, oldestCallMs: 300 }
/** A caller that makes one or two calls at a time only waits. */
const LINE = { count: 4, delayMs: 1000 }

export const piledUp = () =>
  new Problem(
    'rate_limited',
    'Your earlier calls are still being worked. Make fewer at once, or ask for smaller pages.',
    {
      retryAfterSeconds: 1,
    },
  )

/** A partner whose calls cost more than its share waits behind itself, and is refused more once they pile up. */
export function limitQueue(partnerId: string) {
  const { count, delayMs, oldestCallMs } = runtime().queue.backlogOf(partnerId)
  if (count >= PILE.count && oldestCallMs > PILE.oldestCallMs) throw piledUp()
  if (count >= LINE.count && delayMs > LINE.delayMs) throw piledUp()
}
