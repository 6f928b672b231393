import { z } from 'zod'
import { eventTypes, lessonModes, type EventType } from './event-types'
import { formatEventTime, keyword, requestTime, text, time } from './fields'

const lesson = {
  lesson_id: text.min(1).describe("The platform's id of the lesson."),
  external_id: text.nullable().describe("The partner's own id of the lesson."),
}
const eventTime = requestTime.transform(formatEventTime).pipe(time)
const count = z.int().min(0)
const balance = z.strictObject({
  balance_seconds: count.describe('Seconds left.'),
  balance_minutes: count.describe('The same in minutes, rounded down.'),
})

/** Each type's `data`. The order of the fields here is their order on the wire. */
export const eventDataSchemas = {
  'lesson.started': z.strictObject({
    ...lesson,
    started_at: eventTime.describe('When this session began.'),
    ended_at: z.null(),
    minutes: z.literal(0),
  }),
  'lesson.ended': z.strictObject({
    ...lesson,
    started_at: eventTime.describe('When this session began.'),
    ended_at: eventTime.describe('When the last person left.'),
    minutes: count.describe('The counted time of this session, rounded up.'),
    mode: keyword(lessonModes).describe('`full` with video, `board` without.'),
  }),
  'participant.joined': z.strictObject({
    ...lesson,
    role: text.describe('Free text, such as `teacher`.'),
    name: text.describe('Free text.'),
  }),
  'balance.low': balance,
  'balance.exhausted': balance,
  'webhook.test': z.strictObject({ message: text }),
} satisfies Record<EventType, z.ZodType>

export type EventData<Type extends EventType> = z.output<(typeof eventDataSchemas)[Type]>

/** A type with the data that fits it. */
export type EventContent = { [Type in EventType]: { type: Type; data: EventData<Type> } }[EventType]

export type WebhookEvent = { id: number; created_at: string } & EventContent

export const eventSchemaOf = (type: EventType) =>
  z.object({ id: z.int(), type: z.literal(type), created_at: time, data: eventDataSchemas[type] })

export const eventSchema = z.union(eventTypes.map(eventSchemaOf)).meta({ id: 'Event' }) as z.ZodType<WebhookEvent>
