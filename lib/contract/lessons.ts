import { z } from 'zod'
import { lessonModes } from './event-types'
import { idempotencyKey, keyword, label, pageSize, requestTime, text, time } from './fields'
import { MAX_BALANCE_SECONDS, MAX_SECONDS_AHEAD } from './lesson-limits'
import { limits } from './limits'

const person = z.strictObject({
  id: text.min(1).describe('People are counted by it: two tabs are one person.'),
  role: text,
  name: text,
})

export const presenceReport = z.strictObject({
  external_id: text.nullable().describe("The partner's own id of the lesson."),
  mode: keyword(lessonModes).describe('`full` with video, `board` without.'),
  people: z.array(person).max(limits.listItems).describe('Everyone who is in the lesson.'),
  at: requestTime
    .refine(
      (at) => at.getTime() <= Date.now() + MAX_SECONDS_AHEAD * 1000,
      `is more than ${MAX_SECONDS_AHEAD} s ahead of our clock`,
    )
    // An unset time is in the year 1 or 1970, as is one whose seconds were taken for milliseconds. It would count nothing.
    .refine((at) => at.getUTCFullYear() > 1970, 'is in 1970 or earlier: was it left unset?')
    .nullish()
    .describe('When this was so. Now, by default. A retry carries its first `at`.'),
})

export const balanceSchema = z
  .object({
    balance_seconds: z.int().nullable().describe('Null if the partner is unmetered.'),
    balance_minutes: z.int().nullable().describe('The same in minutes, rounded down.'),
    open_session_seconds: z
      .int()
      .describe('What open sessions have taken from the balance. It is not in the ledger yet.'),
  })
  .meta({ id: 'Balance' })

export const reason = label.describe('Why. The partner reads it in the ledger, for good, so name no person in it.')

export const adjustment = z.strictObject({
  seconds: z
    .int()
    .min(-MAX_BALANCE_SECONDS)
    .max(MAX_BALANCE_SECONDS)
    .refine((seconds) => seconds !== 0, 'must not be 0')
    .describe('Added to the balance, or taken from it if negative.'),
  reason,
  idempotency_key: idempotencyKey,
  session_id: label.nullish().describe('The lesson session that this refunds.'),
})

export const sessionStatuses = ['counting', 'waiting', 'ended'] as const

export const sessionSchema = z
  .object({
    id: z.string(),
    lesson_id: z.string(),
    external_id: z.string().nullable(),
    status: z.enum(sessionStatuses).describe('`waiting` while fewer than two people are in.'),
    started_at: time,
    ended_at: time.nullable(),
    counted_seconds: z.int(),
    charged_seconds: z
      .int()
      .nullable()
      .describe('Taken from the balance. Null if the session is older than the ledger.'),
    uncovered_seconds: z.int().nullable().describe('Counted while the balance was 0.'),
    unmetered_seconds: z.int().nullable().describe('Counted while the partner was unmetered.'),
    refunded_seconds: z.int().describe('The sum of the adjustments for this session.'),
    minutes: z.int().describe('The counted time, rounded up.'),
    mode: z.enum(lessonModes),
  })
  .meta({ id: 'LessonSession' })

export const stretchKinds = ['counted', 'alone', 'empty', 'unreported'] as const

const span = z.object({ from: time, to: time, seconds: z.int() })

export const sessionDetail = sessionSchema
  .extend({
    until: time.describe("Where the timeline stops: the session's end, or its newest report."),
    ended_by: z.enum(['leaving', 'silence']).nullable().describe('`silence` if reports stopped with people still in.'),
    people: z.array(person.extend({ visits: z.array(span) })).describe('In the order they came.'),
    stretches: z
      .array(span.extend({ kind: z.enum(stretchKinds), people: z.int(), mode: z.enum(lessonModes) }))
      .describe('They cover the timeline with no gap. The `counted` ones add up to `counted_seconds`.'),
  })
  .meta({ id: 'LessonSessionDetail' })

export const sessionQuery = z.strictObject({
  q: label.optional().describe('A part of the `lesson_id` or `external_id`, in any letter case.'),
  since: requestTime.optional().describe('Started at this time or later.'),
  until: requestTime.optional().describe('Started before this time.'),
  cursor: z
    .string()
    .trim()
    .regex(/^(-\d{1,11}|\d{1,12})\.[0-9a-f]{32}$/, 'must be the next_cursor of an earlier page')
    .optional(),
  limit: pageSize,
})

export type LessonMode = (typeof lessonModes)[number]
export type Person = z.infer<typeof person>
export type PresenceReport = z.infer<typeof presenceReport>
export type Adjustment = z.infer<typeof adjustment>
export type Balance = z.infer<typeof balanceSchema>
export type LessonSession = z.infer<typeof sessionSchema>
export type SessionDetail = z.infer<typeof sessionDetail>
export type SessionQuery = z.infer<typeof sessionQuery>
export type Stretch = SessionDetail['stretches'][number]
