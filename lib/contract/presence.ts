import { z } from 'zod'
import { partnerId, text } from './fields'
import { balanceSchema, presenceReport } from './lessons'
import { limits } from './limits'
import { problemSchema } from './problem'

export const lessonId = text.min(1)

/** A report in a batch, which names its own lesson. */
export const addressedReport = z.strictObject({ partner_id: partnerId, lesson_id: lessonId, ...presenceReport.shape })

const { $schema, ...reportAsDocumented } = z.toJSONSchema(addressedReport, { io: 'input' })

/** Its reports are let through unchecked, to be validated one by one: a bad one stops no other. */
export const reportBatch = z.strictObject({
  reports: z.array(z.unknown().meta(reportAsDocumented)).max(limits.listItems),
})

export const reportOutcome = z.object({
  applied: z.boolean().describe('False if a newer report came first.'),
  balance_seconds: balanceSchema.shape.balance_seconds.describe('What is left after this report. Null if unmetered.'),
})

export const reportResults = z.object({
  results: z.array(z.union([reportOutcome, z.object({ error: problemSchema })])).describe('In the order given.'),
  lesson_idle_seconds: z.int().describe('`LESSON_IDLE`. Report an occupied lesson well within it.'),
})

export type AddressedReport = z.infer<typeof addressedReport>
export type ReportOutcome = z.infer<typeof reportOutcome>
export type ReportResults = z.infer<typeof reportResults>
