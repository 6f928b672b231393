import { z } from 'zod'
import { entryKinds } from './entry-kinds'
import { lessonModes } from './event-types'
import { integerText, keyword, label, pageSize, requestTime, text, time } from './fields'
import { actorKinds } from './operations/audit'

const entry = z.object({
  id: z.int().describe('Counts from 1 within a partner, with no gap.'),
  kind: z.enum(entryKinds),
  booked_at: time,
  seconds: z.int().describe('Its change to the balance, signed.'),
  balance_after: z
    .int()
    .nullable()
    .describe('The sum so far, which still includes what open sessions have used. Null while unmetered.'),
})

const lessonEntry = entry
  .extend({
    kind: z.literal('lesson'),
    session_id: z.string(),
    lesson_id: z.string(),
    external_id: z.string().nullable(),
    started_at: time,
    ended_at: time,
    minutes: z.int(),
    mode: z.enum(lessonModes),
    counted_seconds: z.int().describe('Always `-seconds` + `uncovered_seconds` + `unmetered_seconds`.'),
    uncovered_seconds: z.int().describe('Used at a balance of 0, and not charged.'),
    unmetered_seconds: z.int().describe('Used while no balance was set, and not charged.'),
  })
  .meta({ id: 'LessonEntry' })

const balanceEntry = entry
  .extend({
    kind: entry.shape.kind.exclude(['lesson']),
    reason: z.string().nullable(),
    reference: z.string().nullable().describe('The idempotency key, as given.'),
    actor: z.object({ kind: z.enum(actorKinds), name: z.string() }).nullable(),
    set_to: z.int().optional().describe('On a `set`: the balance that it made.'),
    session_id: z.string().optional().describe("On an adjustment for a session, with its lesson's ids."),
    lesson_id: z.string().optional(),
    external_id: z.string().nullable().optional(),
  })
  .meta({ id: 'BalanceEntry' })

export const entrySchema = z.union([lessonEntry, balanceEntry])

export const ledgerQuery = z.strictObject({
  since: requestTime.optional().describe('Booked at this time or later.'),
  until: requestTime.optional().describe('Booked before this time.'),
  kind: keyword(entryKinds).optional(),
  q: text.optional().describe('A whole `lesson_id`, `external_id` or `reference`, in its own letter case.'),
  session_id: label.optional().describe("One session's entry and its adjustments."),
  cursor: integerText(0).optional(),
  limit: pageSize,
})

export type LedgerEntry = z.infer<typeof entrySchema>
export type LessonEntry = z.infer<typeof lessonEntry>
export type BalanceEntry = z.infer<typeof balanceEntry>
export type LedgerQuery = z.infer<typeof ledgerQuery>
