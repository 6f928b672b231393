import { z } from 'zod'
import { time } from './fields'

function faultOfMonth(given: string) {
  const [, year, number] = /^(\d{4})-(\d\d)$/.exec(given) ?? []
  if (!year) return `"${given.slice(0, 32)}" is not a month written as YYYY-MM, such as 2027-01`
  if (Number(number) < 1 || Number(number) > 12) return `there is no month ${number}: months go from 01 to 12`
  if (Number(year) < 1970 || Number(year) > 9998) return `the year ${year} is not between 1970 and 9998`
}

export const month = z
  .string()
  .trim()
  .check(({ value, issues }) => {
    const message = faultOfMonth(value)
    if (message) issues.push({ code: 'invalid_format', format: 'month', message, input: value })
  })
  .meta({ example: '2027-01', description: 'Written as `YYYY-MM`.' })

const figures = z.object({
  opening_seconds: z.int(),
  top_up_seconds: z.int(),
  adjustment_seconds: z.int().describe('Signed. It includes `set` and `opening` entries.'),
  charged_seconds: z.int(),
  closing_seconds: z.int().describe('Opening + top-ups + adjustments - charged.'),
  sessions: z.int(),
  counted_seconds: z.int().describe('Charged + uncovered + unmetered.'),
  uncovered_seconds: z.int().describe('Used at a balance of 0, and not charged.'),
  unmetered_seconds: z.int().describe('Used while no balance was set, and not charged.'),
  minutes: z.int().describe("The sum of the webhooks' `minutes`, each of which is rounded up."),
  minutes_by_mode: z.object({ full: z.int(), board: z.int() }),
})

export const statementSchema = z
  .object({
    month: z.string(),
    time_zone: z.string(),
    since: time.describe("The month's first moment."),
    until: time.describe("The next month's first moment."),
    final: z.boolean().describe("True from 5 minutes after the month's end. A final statement never changes."),
    ...figures.shape,
  })
  .meta({ id: 'Statement' })

export const partnerStatement = z
  .object({ partner_id: z.string(), ...statementSchema.shape })
  .meta({ id: 'PartnerStatement' })

export const dayStatement = z.object({ date: z.string().meta({ format: 'date' }), ...figures.shape })

export const billingSummary = z.object({
  time_zone: z.string(),
  month: z.string().describe('The month that it is now.'),
  first_month: z.string().describe('The month of the first entry, or this one.'),
  recent_days: z.int().describe('How many days the rate is taken over: 14, or fewer for a new partner.'),
  seconds_per_day: z.int().describe('The time counted on an average recent day.'),
  days_left: z
    .int()
    .nullable()
    .describe('Whole days that the balance lasts at that rate. Null if unmetered, or if nothing was used.'),
})

export type Figures = z.infer<typeof figures>
export type Statement = z.infer<typeof statementSchema>
export type PartnerStatement = z.infer<typeof partnerStatement>
export type DayStatement = z.infer<typeof dayStatement>
export type BillingSummary = z.infer<typeof billingSummary>
