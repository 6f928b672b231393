import { z } from 'zod'
import { endpointSettings } from './endpoints'
import { label, partnerId, text } from './fields'
import { MAX_BALANCE_SECONDS } from './lesson-limits'
import { limits } from './limits'
import { problemSchema } from './problem'
import { timeZone } from './time-zone'

const MOST_KEYS = 100
/** Leaves half of the ids below 2^53 to come. */
const HIGHEST_EVENT_ID = 2 ** 52

const credential = z
  .string()
  .regex(/^[!-~]{16,256}$/, 'must be 16 to 256 visible ASCII characters, with no space')
  .describe('Kept as given, with any prefix.')

const importedEndpoint = z.strictObject({
  ...endpointSettings.pick({ url: true, event_types: true, max_per_second: true, ordered: true }).shape,
  secret: credential,
  paused: z.boolean('must be true or false').nullish(),
})

const importedKey = z.strictObject({ key: credential, name: text.trim().nullish() })

export const importedPartner = z.strictObject({
  id: partnerId,
  name: label,
  time_zone: timeZone.nullish(),
  balance_seconds: z
    .int('must be a whole number of seconds, in plain digits')
    .min(0, 'must not be negative')
    .max(MAX_BALANCE_SECONDS, `must be at most ${MAX_BALANCE_SECONDS}`)
    .nullish()
    .describe('Without it the partner is unmetered, and a later import may give it.'),
  api_keys: z.array(importedKey).max(MOST_KEYS).nullish(),
  endpoints: z.array(importedEndpoint).max(limits.endpoints).nullish().describe('The first is the default endpoint.'),
})

const { $schema, ...partnerAsDocumented } = z.toJSONSchema(importedPartner, { io: 'input' })

/** Its partners are let through unchecked, to be validated one by one: a bad one stops no other. */
export const importRequest = z.strictObject({
  dry_run: z.boolean().nullish().describe('Gives the same results, and writes nothing.'),
  last_event_id: z
    .int()
    .min(0)
    .max(HIGHEST_EVENT_ID)
    .nullish()
    .describe("The old system's last event id. Ours go on above it, whatever the outcomes."),
  resume: z
    .boolean()
    .nullish()
    .describe('Also resumes each of these endpoints that is not given as `paused`. Needs `last_event_id`.'),
  partners: z.array(z.unknown().meta(partnerAsDocumented)).max(limits.listItems),
})

export const importOutcomes = ['created', 'updated', 'unchanged', 'refused'] as const

const importResult = z.object({
  id: z.string().nullable().describe('Null if the partner came without one.'),
  outcome: z.enum(importOutcomes),
  problems: problemSchema.shape.errors
    .unwrap()
    .describe(
      'Why it was refused. For any other outcome, names that do not resolve now, and waiting events with reused ids.',
    ),
})

export const importAnswer = z.object({
  results: z.array(importResult).describe('In the order given.'),
  last_event_id: z.int().describe('No event so far has a higher id, and every later one has.'),
})

export type ImportedPartner = z.infer<typeof importedPartner>
export type ImportRequest = z.infer<typeof importRequest>
export type ImportResult = z.infer<typeof importResult>
export type ImportAnswer = z.infer<typeof importAnswer>
