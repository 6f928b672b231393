import { z } from 'zod'
import { isAdded, type BuiltInType } from './event-types'
import { eventSchemaOf, wrapDataSchema, type AnyContent, type EventContent, type EventData } from './events'
import { formatEventTime } from './fields'
import type { CatalogEntry } from './operations/events'
import type { TypeDefinition } from './operations/added-types'
import { spellDuration } from './spell-duration'

/** `{idle}` stands for `LESSON_IDLE`. */
export const eventDescriptions: Record<BuiltInType, string> = {
  'lesson.started': 'Two or more people are in the lesson, and minutes begin to count.',
  'lesson.ended': 'Nobody has been in the lesson for {idle}.',
  'participant.joined': 'A person came in. Sent once in 6 hours per person and lesson.',
  'balance.low': 'The balance has fallen below an hour. Sent once, and again only after it has been an hour or more.',
  'balance.exhausted': 'The balance has reached 0. Sent once, and again only after it has been more.',
  'webhook.test': 'You asked for a test.',
  'balance.changed': 'The balance was set, topped up or adjusted. Lessons do not cause it.',
  'partner.balance_low': "A partner's balance has fallen below an hour.",
  'partner.balance_exhausted': "A partner's minutes have run out.",
  'partner.balance_restored': "A partner's balance has risen from 0.",
  'partner.endpoint_failing': "A partner's endpoint has been failing for 15 minutes, or an event ran out of attempts.",
  'partner.endpoint_recovered': 'That endpoint takes events again.',
}

/** A made-up event of this type that could have been created at `now`. */
export function sampleOf<Type extends BuiltInType>(type: Type, now: Date) {
  const ago = (minutes: number) => formatEventTime(new Date(now.getTime() - minutes * 60_000))
  const lesson = { lesson_id: 'sample-lesson', external_id: 'algebra-9/week-4' }
  const partner = { partner_id: 'sample-school' }
  const endpoint = { ...partner, endpoint_id: 'ep_sample', url: 'https://school.example/hooks/whiteboard' }
  const samples: { [Each in BuiltInType]: EventData<Each> } = {
    'lesson.started': { ...lesson, started_at: ago(0), ended_at: null, minutes: 0 },
    'lesson.ended': { ...lesson, started_at: ago(50), ended_at: ago(5), minutes: 45, mode: 'full' },
    'participant.joined': { ...lesson, role: 'student', name: 'Маша' },
    'balance.low': { balance_seconds: 3540, balance_minutes: 59 },
    'balance.exhausted': { balance_seconds: 0, balance_minutes: 0 },
    'webhook.test': { message: 'Hello from Whiteboard Studio' },
    'balance.changed': {
      kind: 'top_up',
      seconds: 36_000,
      reason: 'Invoice 118',
      balance_seconds: 39_540,
      balance_minutes: 659,
    },
    'partner.balance_low': { ...partner, balance_seconds: 3540, balance_minutes: 59 },
    'partner.balance_exhausted': { ...partner, balance_seconds: 0, balance_minutes: 0 },
    'partner.balance_restored': { ...partner, balance_seconds: 36_000, balance_minutes: 600 },
    'partner.endpoint_failing': { ...endpoint, failing_since: ago(15) },
    'partner.endpoint_recovered': { ...endpoint, failing_since: ago(40) },
  }
  return { type, data: samples[type] } as EventContent<Type>
}

const EXAMPLE_TIME = new Date('2027-01-11T09:50:00Z')

const asExample = <Content extends AnyContent>(content: Content) => ({
  id: 907,
  type: content.type as Content['type'],
  created_at: formatEventTime(EXAMPLE_TIME),
  data: content.data as Content['data'],
})

export const exampleOf = <Type extends BuiltInType>(type: Type) => asExample(sampleOf(type, EXAMPLE_TIME))

export const describeBuiltInType = (type: BuiltInType, lessonIdleMs: number): CatalogEntry => ({
  type,
  added: isAdded(type),
  description: eventDescriptions[type].replace('{idle}', spellDuration(lessonIdleMs, 'en')),
  schema: z.toJSONSchema(eventSchemaOf(type)),
  example: exampleOf(type),
})

export const describeAddedType = (type: string, { description, schema, example }: TypeDefinition): CatalogEntry => ({
  type,
  added: true,
  description: description.en,
  description_ru: description.ru ?? undefined,
  schema: wrapDataSchema(type, schema),
  example: asExample({ type, data: example }),
})
