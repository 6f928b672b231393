import { Problem } from '@/lib/contract/problem'
import { runtime } from '@/lib/system/runtime'

const LONGEST_DELAY_MS = 1000

/** A partner whose calls cost more than its share of the database waits behind itself, and past a second is refused. */
export function limitQueue(partnerId: string) {
  if (runtime().queue.delayMs(partnerId) <= LONGEST_DELAY_MS) return
  const detail = 'Your earlier calls are still being worked. Make fewer at once, or ask for smaller pages.'
  throw new Problem('rate_limited', detail, { retryAfterSeconds: 1 })
}
