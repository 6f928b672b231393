import type { EventContent, WebhookEvent } from '@/lib/contract/events'
import { formatEventTime } from '@/lib/contract/fields'

/** An event that has no id yet. Its `data` must be clean, and in the catalog's order. */
export type Draft = EventContent & {
  partnerId: string
  /** Now, by default. */
  createdAt?: Date | null
  idempotencyKey?: string | null
  /** Sends it to these endpoints alone, whatever their filters. By default it goes to every live one that wants it. */
  onlyTo?: string[]
  /** Keeps a made-up event out of the feed. */
  sample?: boolean
}

export type UnnumberedEvent = EventContent & { created_at: string }

export const contentOf = (draft: Draft, now: Date) =>
  ({ type: draft.type, created_at: formatEventTime(draft.createdAt ?? now), data: draft.data }) as UnnumberedEvent

/** Whether a draft that carries an earlier event's idempotency key says the same as that event. */
export const repeats = (draft: Draft, first: UnnumberedEvent | WebhookEvent) =>
  draft.type === first.type &&
  JSON.stringify(draft.data) === JSON.stringify(first.data) &&
  (!draft.createdAt || formatEventTime(draft.createdAt) === first.created_at)
