import { randomInt } from 'node:crypto'
import type { EventType, KnownEventData, WebhookEvent } from './events'

/** The types that a school can get from any installation. */
export type SampleType = EventType | 'balance.changed'

const minutesAgo = (minutes: number) => `${new Date(Date.now() - minutes * 60_000).toISOString().slice(0, 19)}+00:00`

const LESSON = { lesson_id: 'sample-lesson', external_id: 'algebra-9/week-4' }

const SAMPLES: { [Type in SampleType]: () => KnownEventData[Type] } = {
  'lesson.started': () => ({ ...LESSON, started_at: minutesAgo(0), ended_at: null, minutes: 0 }),
  'lesson.ended': () => ({ ...LESSON, started_at: minutesAgo(50), ended_at: minutesAgo(5), minutes: 45, mode: 'full' }),
  'participant.joined': () => ({ ...LESSON, role: 'student', name: 'Алёна' }),
  'balance.low': () => ({ balance_seconds: 3540, balance_minutes: 59 }),
  'balance.exhausted': () => ({ balance_seconds: 0, balance_minutes: 0 }),
  'webhook.test': () => ({ message: 'A test event' }),
  'balance.changed': () => ({
    kind: 'top_up',
    seconds: 7200,
    reason: null,
    balance_seconds: 10_740,
    balance_minutes: 179,
  }),
}

export const EVENT_TYPES = Object.keys(SAMPLES) as SampleType[]

// They fit a signed 32-bit column, and lie so far from 0 that a receiver which drops the sign meets no real id.
const SAMPLE_IDS = 2 ** 28
let sampleNumber = randomInt(SAMPLE_IDS)
const nextSampleId = () => 1 - 2 ** 31 + (sampleNumber++ % SAMPLE_IDS)

/** A made-up event. Its id is negative, so a receiver never takes a real event for a repeat of it. */
export function sampleEvent<Type extends SampleType>(
  type: Type,
  data?: Partial<KnownEventData[Type]>,
): WebhookEvent<Type> {
  if (!EVENT_TYPES.includes(type)) {
    throw new TypeError(`There is no event type "${type}". Choose one of: ${EVENT_TYPES.join(', ')}.`)
  }
  return { id: nextSampleId(), type, created_at: minutesAgo(0), data: { ...SAMPLES[type](), ...data } }
}
