import type { Delivery } from '@/lib/contract/deliveries'
import type { WebhookEvent } from '@/lib/contract/events'
import { formatTime } from '@/lib/contract/fields'
import type { Delivery as Row, Event } from '@/lib/system/generated/client'

export function presentDelivery(row: Row & { event: Event }): Delivery {
  const { type, data } = JSON.parse(row.event.body) as WebhookEvent
  const lesson = 'lesson_id' in data ? data : null
  return {
    id: Number(row.id),
    event_id: Number(row.eventId),
    endpoint_id: row.endpointId,
    status: row.status,
    attempt_count: row.attemptCount,
    next_attempt_at: formatTime(row.nextAttemptAt),
    type,
    sample: row.event.sample,
    lesson_id: lesson?.lesson_id ?? null,
    external_id: lesson?.external_id ?? null,
    accepted_at: formatTime(row.event.acceptedAt),
    last_status_code: row.lastStatusCode,
    last_error: row.lastError,
  }
}
