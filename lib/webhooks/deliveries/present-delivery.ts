import type { Delivery } from '@/lib/contract/deliveries'
import { lessonNamesOf, type AnyEvent } from '@/lib/contract/events'
import { formatTime } from '@/lib/contract/fields'
import type { Delivery as Row, Event } from '@/lib/system/generated/client'
import type { Wait } from './order/find-waits'

export type ShownEvent = Pick<Event, 'body' | 'sample' | 'acceptedAt'>

export function presentDelivery(row: Row & { event: ShownEvent }, waits: Map<bigint, Wait>): Delivery {
  const { type, data } = JSON.parse(row.event.body) as AnyEvent
  return {
    id: Number(row.id),
    event_id: Number(row.eventId),
    endpoint_id: row.endpointId,
    status: row.status,
    ever_delivered: row.everDelivered,
    attempt_count: row.attemptCount,
    next_attempt_at: formatTime(row.nextAttemptAt),
    ...(waits.get(row.id) ?? { waiting_for: null, blocked_by: null }),
    type,
    sample: row.event.sample,
    ...lessonNamesOf(data),
    accepted_at: formatTime(row.event.acceptedAt),
    last_status_code: row.lastStatusCode,
    last_error: row.lastError,
  }
}
