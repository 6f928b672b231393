import { z } from 'zod'
import { PLATFORM_ID } from './event-types'
import { limits } from './limits'

/** PHP and PostgreSQL refuse NUL and half a surrogate pair. */
export const storableText = (value: string) => value.toWellFormed().replaceAll('\0', '\uFFFD')

/** Free text, kept as sent. */
export const text = z.string().max(limits.textLength).overwrite(storableText)

/** A name or label that a person types. */
export const label = z.string().trim().min(1).max(limits.textLength).overwrite(storableText)

export const cleanKeyword = (value: unknown) => (typeof value === 'string' ? value.trim().toLowerCase() : value)

/** One of a fixed set of words, in any letter case. */
export const keyword = <const Words extends readonly string[]>(words: Words) =>
  z.preprocess(cleanKeyword, z.enum(words))

export const partnerId = z
  .string()
  .trim()
  .regex(/^[A-Za-z0-9._-]{1,64}$/, 'must be 1 to 64 letters, digits, ".", "_" or "-"')
  .meta({ example: 'sample-school' })

/** A partner's id, or the platform's own as a receiver. */
export const receiverId = z.union([partnerId, z.literal(PLATFORM_ID)])

/** An event type's name, in any letter case. Only the database knows whether there is such a type. */
export const typeName = label.toLowerCase()

/** PHP writes an empty map as []. */
export const emptyAsObject = (value: unknown) =>
  value === null || (Array.isArray(value) && !value.length) ? {} : value

/** Any JSON object, untouched. A record would drop a field named `__proto__` without a word. */
export const objectAsSent = z
  .unknown()
  .overwrite((value) => value && emptyAsObject(value))
  .refine((value) => value !== undefined, { error: 'is required', abort: true })
  .refine((value) => typeof value === 'object' && value !== null && !Array.isArray(value), 'must be a JSON object')
  .meta({ type: 'object' }) as z.ZodType<Record<string, unknown>>

export const idempotencyKey = text.min(1)

/** A whole number in a path or a query string. */
export const integerText = (min: number, max = Number.MAX_SAFE_INTEGER) =>
  z.preprocess(
    (value) => (typeof value === 'string' && /^\s*-?\d+\s*$/.test(value) ? Number(value) : value),
    z.int().min(min).max(max),
  )

export const pageSize = integerText(1, limits.listItems).default(limits.defaultPageSize)

// The offset's "+" may be a space, which is what an unescaped one becomes in a query string.
const TIME = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d):(\d\d)(\.\d+)?(?: ?(Z)|(?: ?([+-])| )(\d\d)(?::?(\d\d))?)?$/i
const calendarTime = z.iso.datetime({ offset: true })

function readTime(value: string): Date | string {
  const parts = TIME.exec(value.trim())
  if (!parts) return 'must be an RFC 3339 time, such as 2027-01-01T09:00:00Z'
  const [, day, minute, second, fraction = '', utc, sign = '+', offsetHours, offsetMinutes = '00'] = parts
  if (!utc && !offsetHours) return 'has no UTC offset: end it with Z, or with an offset such as +03:00'
  const offset = utc ? 'Z' : `${sign}${offsetHours}:${offsetMinutes}`
  // JavaScript has no leap second.
  const spelled = `${day}T${minute}:${second === '60' ? '59' : second}${fraction.slice(0, 4)}${offset}`
  const moment = new Date(spelled)
  const year = moment.getUTCFullYear()
  return calendarTime.safeParse(spelled).success && year >= 1 && year <= 9999 ? moment : 'is not a real date and time'
}

/** A time in a request: any RFC 3339 spelling with an offset. */
export const requestTime = z
  .string()
  .meta({ format: 'date-time', example: '2027-01-01T09:00:00Z' })
  .transform((value, context) => {
    const moment = readTime(value)
    if (moment instanceof Date) return moment
    context.issues.push({ code: 'invalid_format', format: 'date-time', message: moment, input: value })
    return z.NEVER
  })

/** A time in an answer. */
export const time = z.string().meta({ format: 'date-time' })

/** The spelling of times inside an event: UTC, whole seconds. */
export const formatEventTime = (moment: Date) => `${moment.toISOString().slice(0, 19)}+00:00`

/** The spelling of other times in answers: the same, with milliseconds. */
export function formatTime(moment: Date): string
export function formatTime(moment: Date | null): string | null
export function formatTime(moment: Date | null) {
  return moment && moment.toISOString().replace('Z', '+00:00')
}

export const listOf = <Item extends z.ZodType>(item: Item) => z.object({ data: z.array(item) })

export const pageOf = <Item extends z.ZodType>(item: Item) =>
  listOf(item).extend({ next_cursor: z.string().nullable() })
