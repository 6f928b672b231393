import { z } from 'zod'
import { deliveryDetail, deliveryQuery, deliverySchema } from '../deliveries'
import { integerText, keyword, label, listOf, pageOf, time } from '../fields'
import { defineOperation } from '../operation'

const common = { access: 'partner', tag: 'Deliveries' } as const
const params = z.object({ id: integerText(0).describe("The delivery's id.") })

export const listDeliveriesOperation = defineOperation({
  ...common,
  id: 'listDeliveries',
  permission: 'webhooks.read',
  method: 'get',
  path: '/deliveries',
  summary: 'List deliveries, newest event first',
  query: deliveryQuery,
  status: 200,
  response: pageOf(deliverySchema),
})

export const getDeliveryOperation = defineOperation({
  ...common,
  id: 'getDelivery',
  permission: 'webhooks.read',
  method: 'get',
  path: '/deliveries/{id}',
  summary: 'Get a delivery, with its request and attempts',
  params,
  status: 200,
  response: deliveryDetail,
})

export const resendDeliveryOperation = defineOperation({
  ...common,
  id: 'resendDelivery',
  permission: 'deliveries.resend',
  method: 'post',
  path: '/deliveries/{id}/resend',
  summary: 'Send a delivery again',
  description: 'It gets the whole retry schedule again, and its attempts number on.',
  params,
  status: 202,
  response: deliverySchema,
  idempotency: 'answer',
})

export const skipDeliveryOperation = defineOperation({
  ...common,
  id: 'skipDelivery',
  permission: 'webhooks.manage',
  method: 'post',
  path: '/deliveries/{id}/skip',
  summary: 'Stop trying a pending delivery',
  description: 'It becomes `cancelled`, and on an `ordered` endpoint the next in its line goes.',
  params,
  status: 200,
  response: deliverySchema,
  idempotency: 'answer',
})

export const statsRanges = ['1h', '24h', '7d', '30d'] as const

const tally = z.object({
  delivered: z.int().describe('Attempts answered with 2xx.'),
  failed: z.int().describe('All other attempts.'),
  average_ms: z.int().nullable().describe('The mean duration of those attempts.'),
})

export const getStatsOperation = defineOperation({
  ...common,
  id: 'getStats',
  permission: 'webhooks.read',
  method: 'get',
  path: '/stats',
  summary: 'Count attempts over time',
  query: z.strictObject({ range: keyword(statsRanges).default('24h'), endpoint_id: label.optional() }),
  status: 200,
  response: listOf(tally.extend({ start: time })).extend({ step_seconds: z.int(), total: tally }),
})
