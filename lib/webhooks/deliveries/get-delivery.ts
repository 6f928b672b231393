import type { DeliveryDetail } from '@/lib/contract/deliveries'
import type { WebhookEvent } from '@/lib/contract/events'
import { notFound } from '@/lib/contract/problem'
import { credentialHeaders, maskHeaders } from '@/lib/webhooks/endpoints/credentials'
import { readAddress } from '@/lib/webhooks/endpoints/stored-address'
import { db } from '@/lib/system/database'
import { asCancelled } from './finish-cancellations'
import { findWaits } from './order/find-waits'
import { presentAttempt } from './present-attempt'
import { presentDelivery } from './present-delivery'
import { requestHeaders, withOwnHeaders } from './request-headers'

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
    ...presentDelivery(row.endpoint.deletedAt ? asCancelled(row) : row, await findWaits([row])),
    event,
    endpoint_url: row.endpoint.url,
    request: {
      url: last?.url ?? row.endpoint.url,
      headers: withOwnHeaders(requestHeaders(event, last?.signature), ownHeaders),
      body: row.event.body,
    },
    attempts: attempts.map(presentAttempt),
  }
}
