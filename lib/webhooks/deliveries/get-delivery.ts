import type { Attempt, DeliveryDetail } from '@/lib/contract/deliveries'
import type { WebhookEvent } from '@/lib/contract/events'
import { formatTime } from '@/lib/contract/fields'
import { notFound } from '@/lib/contract/problem'
import { credentialHeaders, maskHeaders } from '@/lib/webhooks/endpoints/credentials'
import { readAddress } from '@/lib/webhooks/endpoints/stored-address'
import { db } from '@/lib/system/database'
import type { Attempt as AttemptRow } from '@/lib/system/generated/client'
import { asCancelled } from './finish-cancellations'
import { presentDelivery } from './present-delivery'
import { requestHeaders, withOwnHeaders } from './request-headers'

const presentAttempt = (row: AttemptRow): Attempt => ({
  number: row.number,
  started_at: formatTime(row.startedAt),
  duration_ms: row.durationMs,
  url: row.url,
  signature: row.signature,
  ip: row.ip,
  status_code: row.statusCode,
  response_body: row.responseBody,
  location: row.location,
  error: row.error,
  error_code: row.errorCode,
})

export async function getDelivery(partnerId: string, id: number): Promise<DeliveryDetail> {
  const row = await db().delivery.findFirst({
    where: { id, partnerId },
    include: { event: true, endpoint: true, attempts: { orderBy: { number: 'asc' } } },
  })
  if (!row?.event) throw notFound('delivery', id)
  // Prisma reads the attempts in a later query, by when there may be one more than the delivery knows of.
  const attempts = row.attempts.filter(({ number }) => number <= row.attemptCount)
  const last = attempts.at(-1)
  const event = JSON.parse(row.event.body) as WebhookEvent
  const ownHeaders = maskHeaders(credentialHeaders(readAddress(row.endpoint)))
  return {
    ...presentDelivery(row.endpoint.deletedAt ? asCancelled(row) : row),
    event,
    request: {
      url: last?.url ?? row.endpoint.url,
      headers: withOwnHeaders(requestHeaders(event, last?.signature), ownHeaders),
      body: row.event.body,
    },
    attempts: attempts.map(presentAttempt),
  }
}
