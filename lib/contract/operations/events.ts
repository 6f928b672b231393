import { z } from 'zod'
import { eventTypes } from '../event-types'
import { eventSchema } from '../events'
import { integerText, keyword, listOf, pageSize } from '../fields'
import { defineOperation } from '../operation'

const common = { method: 'get', access: 'partner', tag: 'Events', status: 200 } as const

export const listEventsOperation = defineOperation({
  ...common,
  id: 'listEvents',
  path: '/events',
  summary: 'Read the feed, by rising id',
  description: 'Pass `next_after` as `after` to go on. That never skips a kept event.',
  query: z.strictObject({ after: integerText(0).default(0), type: keyword(eventTypes).optional(), limit: pageSize }),
  response: listOf(eventSchema).extend({ next_after: z.int() }),
})

export const getEventOperation = defineOperation({
  ...common,
  id: 'getEvent',
  path: '/events/{id}',
  summary: 'Get an event',
  params: z.object({ id: integerText(0).describe("The event's id.") }),
  response: eventSchema,
})

export const listEventTypesOperation = defineOperation({
  ...common,
  id: 'listEventTypes',
  path: '/event-types',
  summary: 'List event types, with JSON Schemas and examples',
  response: listOf(
    z.object({
      type: z.enum(eventTypes),
      description: z.string(),
      schema: z.record(z.string(), z.unknown()).describe('The JSON Schema of the whole event.'),
      example: eventSchema,
    }),
  ),
})
