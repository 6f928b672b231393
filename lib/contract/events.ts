import { z } from 'zod'
import { builtInTypes, lessonModes, type BuiltInType, type EventType } from './event-types'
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
const partner = { partner_id: z.string().describe("The partner's id.") }
const partnerBalance = z.strictObject({ ...partner, ...balance.shape })
const partnerEndpoint = z.strictObject({
  ...partner,
  endpoint_id: z.string().describe("The endpoint's id."),
  url: z.string().describe('Without its user and password.'),
  failing_since: time.describe('When the outage began.'),
})

/** Each type's `data`. The order of the fields here is their order on the wire. */
export const eventDataSchemas = {
  'lesson.started': z.strictObject({
    ...lesson,
    started_at: eventTime.describe('When this session began.'),
    ended_at: z.null(),
    minutes: z.literal(0),
  }),
  'lesson.ended': z
    .strictObject({
      ...lesson,
      started_at: eventTime.describe('When this session began.'),
      ended_at: eventTime.describe('When the last person left.'),
      minutes: count.describe('The counted time of this session, rounded up.'),
      mode: keyword(lessonModes).describe('`full` with video, `board` without.'),
    })
    // Both times have one spelling by now, which sorts as they do.
    .refine(({ started_at, ended_at }) => started_at <= ended_at, {
      path: ['ended_at'],
      error: 'is before started_at',
      when: ({ issues }) => !issues.length,
    }),
  'participant.joined': z.strictObject({
    ...lesson,
    role: text.describe('Free text, such as `teacher`.'),
    name: text.describe('Free text.'),
  }),
  'balance.low': balance,
  'balance.exhausted': balance,
  'webhook.test': z.strictObject({ message: text }),
  'balance.changed': z.strictObject({
    kind: keyword(['set', 'top_up', 'adjustment']),
    seconds: z.int().describe('The change, which is negative for a decrease.'),
    reason: text.nullable(),
    ...balance.shape,
  }),
  'partner.balance_low': partnerBalance,
  'partner.balance_exhausted': partnerBalance,
  'partner.balance_restored': partnerBalance,
  'partner.endpoint_failing': partnerEndpoint,
  'partner.endpoint_recovered': partnerEndpoint,
} satisfies Record<BuiltInType, z.ZodType>

export type EventData<Type extends BuiltInType> = z.output<(typeof eventDataSchemas)[Type]>

/** A type with the data that fits it. */
export type EventContent<Types extends BuiltInType = EventType> = {
  [Type in Types]: { type: Type; data: EventData<Type> }
}[Types]

/** Of any type, the platform's own too. */
export interface AnyContent {
  type: string
  data: Record<string, unknown>
}

type Envelope = { id: number; created_at: string }

export type WebhookEvent = Envelope & EventContent
export type AnyEvent = Envelope & AnyContent

const envelopeOf = (type: z.ZodType, data: z.ZodType) => z.object({ id: z.int(), type, created_at: time, data })

export const eventSchemaOf = (type: BuiltInType) => envelopeOf(z.literal(type), eventDataSchemas[type])

export const jsonObject = z.record(z.string(), z.unknown())

/** The JSON Schema of a whole event, around that of its `data`. */
export function wrapDataSchema(type: string, data: object) {
  const whole = z.toJSONSchema(envelopeOf(z.literal(type), jsonObject))
  return { ...whole, properties: { ...whole.properties, data: { type: 'object', ...data } } }
}

export const addedTypeName = z
  .string()
  .meta({ not: { enum: [...builtInTypes] }, description: 'A type that the platform has added.' })

export const eventSchema = z
  .union([...builtInTypes.map(eventSchemaOf), envelopeOf(addedTypeName, jsonObject)])
  .meta({ id: 'Event' }) as z.ZodType<AnyEvent>

/** The lesson that an event tells of. An added type may have fields of these names that hold anything. */
export const lessonNamesOf = ({ lesson_id, external_id }: AnyContent['data']) => ({
  lesson_id: typeof lesson_id === 'string' ? lesson_id : null,
  external_id: typeof external_id === 'string' ? external_id : null,
})
