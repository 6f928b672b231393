import { z } from 'zod'
import { eventSchema, jsonObject } from '../events'
import { integerText, listOf, pageSize, typeName } from '../fields'
import { feedLimits } from '../feed-limits'
import { defineOperation } from '../operation'

const common = { method: 'get', access: 'partner', tag: 'Events', status: 200 } as const

export const listEventsOperation = defineOperation({
  ...common,
  id: 'listEvents',
  permission: 'webhooks.read',
  path: '/events',
  summary: 'Read the feed, by rising id',
  description: 'Pass `next_after` as `after` to go on. That never skips a kept event.',
  query: z.strictObject({
    after: integerText(0).default(0),
    type: typeName.optional().describe('An added type appears only when it is named here, or with `*` for all.'),
    limit: pageSize,
    wait: integerText(0, feedLimits.waitSeconds)
      .default(0)
      .describe('If there is no event yet, waits up to so many seconds, and answers as soon as there is one.'),
  }),
  response: listOf(eventSchema).extend({ next_after: z.int() }),
})

export const getEventOperation = defineOperation({
  ...common,
  id: 'getEvent',
  permission: 'webhooks.read',
  path: '/events/{id}',
  summary: 'Get an event',
  params: z.object({ id: integerText(0).describe("The event's id.") }),
  response: eventSchema,
})

const catalogEntry = z.object({
  type: z.string(),
  added: z.boolean().describe('An added type goes only to those who ask for it.'),
  description: z.string(),
  description_ru: z.string().optional().describe('The same in Russian, if the platform gave it.'),
  schema: jsonObject.describe('The JSON Schema of the whole event.'),
  example: eventSchema,
})

export type CatalogEntry = z.infer<typeof catalogEntry>

export const listEventTypesOperation = defineOperation({
  ...common,
  id: 'listEventTypes',
  permission: 'webhooks.read',
  path: '/event-types',
  summary: 'List event types, with JSON Schemas and examples',
  response: listOf(catalogEntry),
})
