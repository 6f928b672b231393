import { isDeepStrictEqual } from 'node:util'
import type { AnyContent } from '@/lib/contract/events'
import { formatEventTime } from '@/lib/contract/fields'

/** An event that has no id yet. Its `data` must be clean, and in the catalog's order. */
export type Draft = AnyContent & {
  partnerId: string
  /** Now, by default. */
  createdAt?: Date | null
  idempotencyKey?: string | null
  /** Sends it to these endpoints alone, whatever their filters. By default it goes to every live one that wants it. */
  onlyTo?: string[]
  /** Keeps a made-up event out of the feed. */
  sample?: boolean
  /** For an event of the platform's: the partner that it tells of, and with which it is erased. */
  about?: string
  /** It would bill a reported session's time again, so it is refused unless it repeats an accepted event. */
  overlaps?: boolean
}

export type UnnumberedEvent = AnyContent & { created_at: string }

export const contentOf = ({ type, createdAt, data }: Draft, now: string) =>
  ({ type, created_at: createdAt ? formatEventTime(createdAt) : now, data }) as UnnumberedEvent

/** Whether a draft that carries an earlier event's idempotency key says the same as that event. */
export const repeats = (draft: Draft, first: UnnumberedEvent) =>
  draft.type === first.type &&
  // An added type's fields keep the order in which they were sent, which a retry need not share.
  isDeepStrictEqual(JSON.parse(JSON.stringify(draft.data)), JSON.parse(JSON.stringify(first.data))) &&
  (!draft.createdAt || formatEventTime(draft.createdAt) === first.created_at)
