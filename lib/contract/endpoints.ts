import { z } from 'zod'
import { attemptErrors } from './deliveries'
import { EVERY_TYPE } from './event-types'
import { emptyAsObject, label, text, time, typeName } from './fields'
import { limits } from './limits'

export const endpointParams = z.object({ id: label.describe("The endpoint's id.") })

const url = z
  .string()
  .describe(`An https:// URL of at most ${limits.urlLength} characters. A user and password in it become Basic auth.`)
  .meta({ example: 'https://school.example/hooks/whiteboard' })

const eventFilter = z
  .array(typeName)
  .min(1, 'must not be empty: use null for all events, or pause the endpoint to get none')
  .max(limits.listItems)
  .overwrite((types) => (types.includes(EVERY_TYPE) ? [EVERY_TYPE] : [...new Set(types)]))
  .nullable()
  .describe('The types to send. Null is all but the added ones, and `["*"]` is all, added ones too.')

const headers = z
  .preprocess(
    emptyAsObject,
    z
      .record(z.string().max(limits.textLength), z.string().trim().max(limits.textLength))
      .refine((all) => Object.keys(all).length <= limits.endpointHeaders, `must be at most ${limits.endpointHeaders}`)
      .meta({ maxProperties: limits.endpointHeaders }),
  )
  .describe('Extra request headers. They replace the stored ones; a masked value keeps its stored value.')

export const endpointSettings = z.strictObject({
  url,
  event_types: eventFilter.optional(),
  description: text.trim().nullable().optional(),
  headers: headers.optional(),
  max_in_flight: z.int().min(1).max(limits.maxInFlight).optional().describe('How many requests may be open at once.'),
  max_per_second: z
    .number()
    .min(limits.minPerSecond)
    .max(limits.maxPerSecond)
    .nullable()
    .optional()
    .describe('How many requests may start in a second, evenly spaced. Null for no limit.'),
  ordered: z.boolean().optional().describe("Sends each lesson's events one at a time, by rising id."),
})

export const newEndpoint = endpointSettings.extend({
  sandbox: z.boolean().optional().describe('A sandbox endpoint gets samples on request, and no real events.'),
})

export const endpointChanges = endpointSettings.partial().extend({ paused: z.boolean().optional() })

export const missedSchema = z.object({
  count: z.int().describe(`Counted up to ${limits.backlogCount} for an endpoint.`),
  since: time.describe('When we accepted the first of them.'),
  first_erased_at: time.describe('From then on, the first of them may be erased.'),
  last_event_id: z.int().describe('The last of them.'),
})

export const endpointSchema = z
  .object({
    id: z.string(),
    url: z.string().describe('With any user and password masked.'),
    event_types: z.array(z.string()).nullable(),
    description: z.string(),
    headers: z.record(z.string(), z.string()).describe('With their values masked.'),
    max_in_flight: z.int(),
    max_per_second: z.number().nullable(),
    ordered: z.boolean(),
    paused: z.boolean(),
    sandbox: z.boolean(),
    created_at: time,
    secret_version: z.int().describe('Grows by one with each rotation of the secret.'),
    previous_secret_expires_at: time.nullable().describe('Set while a rotated secret still overlaps.'),
    uses_old_secret: z.boolean().describe('In an overlap: the last delivery passed only with the old secret last.'),
    health: z.object({
      status: z
        .enum(['idle', 'healthy', 'failing', 'paused'])
        .describe('`idle` until the present URL takes an event, or a real one fails.'),
      failing_since: time.nullable().describe('The first failure of a real event since the last delivery.'),
      last_attempt_at: time.nullable(),
      last_delivered_at: time.nullable(),
      last_error: z.enum(attemptErrors).nullable(),
      last_status_code: z.int().nullable(),
      held_until: time.nullable().describe('Set while a 429, or a 503 with `Retry-After`, holds back all but tests.'),
      pace_per_second: z.number().nullable().describe('Set while such answers slow the endpoint down to this rate.'),
      seen_per_second: z
        .number()
        .nullable()
        .describe('While they do, the rate that it was seen to take: a value for `max_per_second`.'),
      pending: z.int().describe(`Deliveries that wait, counted up to ${limits.backlogCount}.`),
      missed: missedSchema
        .nullable()
        .describe('Real events whose attempts ran out. They arrive only if you recover them.'),
    }),
  })
  .meta({ id: 'Endpoint' })

export const secretSchema = z.object({ secret: z.string() })

export const endpointWithSecret = endpointSchema.extend(secretSchema.shape).meta({ id: 'EndpointWithSecret' })

export type Endpoint = z.infer<typeof endpointSchema>
export type Missed = z.infer<typeof missedSchema>
export type NewEndpoint = z.infer<typeof newEndpoint>
export type EndpointChanges = z.infer<typeof endpointChanges>
