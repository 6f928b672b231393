import { z } from 'zod'
import { STAGES } from '@/sdk/node/src/diagnosis/stages'
import { diagnosisSchema } from './diagnosis'
import { eventSchema } from './events'
import { integerText, keyword, label, pageSize, requestTime, time, typeName } from './fields'

export const deliveryStatuses = ['pending', 'delivered', 'undelivered', 'cancelled'] as const

export const attemptErrors = [
  'http_status',
  'redirect',
  'timeout',
  'dns',
  'blocked_address',
  'connection',
  'tls',
] as const

export const attemptSchema = z
  .object({
    number: z.int(),
    started_at: time,
    duration_ms: z.int(),
    url: z.string().describe('Where this attempt went.'),
    signature: z.string().describe('The X-Whiteboard-Signature that it carried.'),
    ip: z.string().nullable(),
    status_code: z.int().nullable(),
    response_body: z.string().nullable().describe('The first 4 KiB.'),
    location: z.string().nullable().describe("A redirect's target."),
    error: z.enum(attemptErrors).nullable(),
    error_code: z.string().nullable().describe('The exact cause, such as `CERT_HAS_EXPIRED` or `ECONNREFUSED`.'),
    stage: z.enum(STAGES).nullable().describe('The stage at which it failed.'),
    timings: z
      .partialRecord(z.enum(STAGES), z.int())
      .nullable()
      .describe('Milliseconds in each stage of its last request. Null for a delivery on a kept-alive connection.'),
    response_headers: z
      .record(z.string(), z.string())
      .nullable()
      .describe("A few of the answer's headers, if it has a diagnosis. Cookies have no values."),
    repeated_for: z
      .array(z.enum(['closed_connection', 'other_secret']))
      .describe('Why the request went again within this attempt, once for each time.'),
    diagnosis: diagnosisSchema.nullable(),
  })
  .meta({ id: 'Attempt' })

export const deliverySchema = z
  .object({
    id: z.int(),
    event_id: z.int(),
    endpoint_id: z.string(),
    status: z.enum(deliveryStatuses),
    ever_delivered: z.boolean().describe('Stays true through a resend that fails: the endpoint has the event.'),
    attempt_count: z.int(),
    next_attempt_at: time.nullable(),
    waiting_for: z.int().nullable().describe('On an `ordered` endpoint, the pending event just ahead of this one.'),
    blocked_by: z
      .object({ delivery_id: z.int(), event_id: z.int() })
      .nullable()
      .describe('The first of those that are ahead. Skip it to let the next one go.'),
    type: z.string(),
    sample: z.boolean(),
    lesson_id: z.string().nullable(),
    external_id: z.string().nullable(),
    accepted_at: time.describe('When we accepted the event.'),
    last_status_code: z.int().nullable(),
    last_error: z.enum(attemptErrors).nullable(),
  })
  .meta({ id: 'Delivery' })

export const deliveryDetail = deliverySchema
  .extend({
    event: eventSchema,
    endpoint_url: z.string().describe('Where the next attempt would go.'),
    request: z.object({
      url: z.string(),
      headers: z.record(z.string(), z.string()).describe('With the last signature, if any, and credentials masked.'),
      body: z.string().describe('The exact text that is signed and sent.'),
    }),
    attempts: z.array(attemptSchema).describe('Oldest first.'),
  })
  .meta({ id: 'DeliveryDetail' })

export const deliveryQuery = z.strictObject({
  event_id: integerText(0).optional(),
  endpoint_id: label.optional(),
  status: keyword(deliveryStatuses).optional(),
  status_code: integerText(100, 999).optional().describe('The status code of the last attempt.'),
  type: typeName.optional(),
  q: label.optional().describe("An event's id, `lesson_id` or `external_id`, whole unless `match` says otherwise."),
  match: keyword(['whole', 'part', 'auto'])
    .optional()
    .describe(
      'With `part`, `q` is a part of a `lesson_id` or `external_id` in any letter case, or the link of a delivery. `auto` is `whole` if an event has that id, and else `part`.',
    ),
  since: requestTime.optional().describe('Accepted at or after this moment.'),
  until: requestTime.optional().describe('Accepted before this moment.'),
  cursor: z
    .string()
    .trim()
    .regex(/^\d{1,16}\.\w{1,64}$/, 'must be the next_cursor of an earlier page')
    .optional(),
  limit: pageSize,
})

export type Attempt = z.infer<typeof attemptSchema>
export type AttemptError = (typeof attemptErrors)[number]
export type Delivery = z.infer<typeof deliverySchema>
export type DeliveryDetail = z.infer<typeof deliveryDetail>
export type DeliveryQuery = z.infer<typeof deliveryQuery>
