import { z } from 'zod'
import { eventTypes, type EventType } from './event-types'
import { eventSchemaOf, type EventContent, type EventData, type WebhookEvent } from './events'
import { formatEventTime } from './fields'

export const eventDescriptions: Record<EventType, string> = {
  'lesson.started': 'Two or more people are in the lesson, and minutes begin to count.',
  'lesson.ended': 'Nobody has been in the lesson for 5 minutes.',
  'participant.joined': 'A person came in. Sent once in 6 hours per person and lesson.',
  'balance.low': 'Less than an hour is left.',
  'balance.exhausted': 'No minutes are left.',
  'webhook.test': 'You asked for a test.',
}

/** A made-up event of this type that could have been created at `now`. */
export function sampleOf(type: EventType, now: Date): EventContent {
  const ago = (minutes: number) => formatEventTime(new Date(now.getTime() - minutes * 60_000))
  const lesson = { lesson_id: 'sample-lesson', external_id: 'algebra-9/week-4' }
  const samples: { [Type in EventType]: EventData<Type> } = {
    'lesson.started': { ...lesson, started_at: ago(0), ended_at: null, minutes: 0 },
    'lesson.ended': { ...lesson, started_at: ago(50), ended_at: ago(5), minutes: 45, mode: 'full' },
    'participant.joined': { ...lesson, role: 'student', name: 'Маша' },
    'balance.low': { balance_seconds: 3540, balance_minutes: 59 },
    'balance.exhausted': { balance_seconds: 0, balance_minutes: 0 },
    'webhook.test': { message: 'Hello from Whiteboard Studio' },
  }
  return { type, data: samples[type] } as EventContent
}

const EXAMPLE_TIME = new Date('2027-01-11T09:50:00Z')

export const exampleOf = (type: EventType) =>
  ({
    id: 1799661000000907,
    type,
    created_at: formatEventTime(EXAMPLE_TIME),
    data: sampleOf(type, EXAMPLE_TIME).data,
  }) as WebhookEvent

export const describeEventTypes = () =>
  eventTypes.map((type) => ({
    type,
    description: eventDescriptions[type],
    schema: z.toJSONSchema(eventSchemaOf(type)),
    example: exampleOf(type),
  }))
