import { randomUUID } from 'node:crypto'
import { WhiteboardApiError, type Fault } from '../api/api-error'
import type { WebhookEvent } from '../events'
import { createQueue } from './create-queue'
import type { Feed } from './open-feed'
import type { Publication } from './resources'

interface Waiting {
  text: string
  resolve(event: WebhookEvent): void
  reject(error: Error): void
}

/** A batch has one status for all its faults. */
const STATUS_OF_FAULT: Record<string, number> = { not_found: 404, idempotency_conflict: 409, session_overlaps: 409 }

/** The error that this event would have got alone. */
function errorOfOne(ofBatch: WhiteboardApiError, own: Fault[]) {
  const faults = own.map(({ field, code, detail }) => ({ field: field.replace(/^events\[\d+\]\.?/, ''), code, detail }))
  const { code } = faults[0]!
  const message = faults.map(({ field, detail }) => `${field}: ${detail}`).join('; ')
  const status = STATUS_OF_FAULT[code]
  return new WhiteboardApiError(status ?? ofBatch.status, status ? code : ofBatch.code, message, faults)
}

/** A caller's own key gets no stamp: the same key with another `created_at`, as after a restart, is a conflict. */
const withIdempotency = (event: Publication<string>, now: number) =>
  event.idempotency_key
    ? event
    : { ...event, idempotency_key: randomUUID(), created_at: event.created_at ?? new Date(now) }

export function queueEvents({ post, clock, queueOptions }: Feed) {
  let keyHasWorked = false

  async function deliver(batch: Waiting[], body: string) {
    try {
      const { events } = await post<{ events: WebhookEvent[] }>('/platform/events/batch', body, 'events', batch.length)
      keyHasWorked = true
      batch.forEach(({ resolve }, index) => resolve(events[index]!))
      return []
    } catch (error) {
      if (!(error instanceof WhiteboardApiError)) throw error
      // A key that was never right is the caller's mistake. One that was is an outage, until somebody mends it.
      if (error.code === 'unauthorized' && !keyHasWorked) {
        batch.forEach(({ reject }) => reject(error))
        return []
      }
      // A batch is all or none, so the good events go again without the bad.
      const good = batch.filter(({ reject }, position) => {
        const faults = error.errors.filter(({ index }) => index === position)
        if (faults.length) reject(errorOfOne(error, faults))
        return !faults.length
      })
      if (good.length === batch.length) throw error
      return good
    }
  }

  const queue = createQueue<Waiting>({
    ...queueOptions,
    name: 'events',
    serialize: ({ text }) => text,
    deliver,
    reject: ({ reject }, error) => reject(error),
  })

  const publish = (event: Publication<string>) =>
    new Promise<WebhookEvent>((resolve, reject) => {
      queue.add({ text: JSON.stringify(withIdempotency(event, clock.now())), resolve, reject })
    })

  return { queue, publish }
}
