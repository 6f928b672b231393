import { Problem } from '@/lib/contract/problem'
import { runtime } from '@/lib/system/runtime'

const LONGEST_DELAY_MS = 1000
/** A burst of quick calls is over before its first is this old. A pile of dear ones is not. */
const PILE = { count: 12, oldestCallMs: 300 }

/** A partner whose calls cost more than its share waits behind itself, and is refused more once they pile up. */
export function limitQueue(partnerId: string) {
  const { count, delayMs, oldestCallMs } = runtime().queue.backlogOf(partnerId)
  if (delayMs <= LONGEST_DELAY_MS && (count < PILE.count || oldestCallMs <= PILE.oldestCallMs)) return
  const detail = 'Your earlier calls are still being worked. Make fewer at once, or ask for smaller pages.'
  throw new Problem('rate_limited', detail, { retryAfterSeconds: 1 })
}
