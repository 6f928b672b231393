import { onTestFinished } from 'vitest'
import type { NewEndpoint } from '@/lib/contract/endpoints'
import { createEndpoint } from '@/lib/webhooks/endpoints/create-endpoint'
import { publishBatch } from '@/lib/service/publish-events'
import { db } from '@/lib/system/database'
import { startReceiver, type Handler } from './receiver'
import { addCaller } from './runtime'

/** For a test on `startRuntime`: a new partner whose one endpoint leads to a new receiver. */
export async function addSchool(handler?: Handler, settings: Partial<NewEndpoint> = {}) {
  const receiver = await startReceiver(handler)
  onTestFinished(receiver.close)
  const caller = await addCaller()
  const endpoint = await createEndpoint(caller, { url: receiver.url, ...settings })
  const event = {
    partner_id: caller.partnerId,
    type: 'balance.low',
    data: { balance_seconds: 60, balance_minutes: 1 },
  } as const
  const deliveries = () => db().delivery.findMany({ where: { endpointId: endpoint.id }, orderBy: { id: 'asc' } })
  return {
    receiver,
    caller,
    endpoint,
    deliveries,
    publish: async (count = 1) => (await publishBatch(Array.from({ length: count }, () => event))).events,
    /** Each delivery's status and number of attempts, such as "delivered 1". */
    states: async () => (await deliveries()).map(({ status, attemptCount }) => `${status} ${attemptCount}`),
  }
}
