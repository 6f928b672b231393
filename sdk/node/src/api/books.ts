import type { EventData } from '../events'
import type { PageQuery } from './resources'

/** Who did something. `name` is an email address, or the name of a key. */
export interface Actor {
  kind: string
  name: string
}

interface Entry {
  id: number
  booked_at: string
  /** Its change to the balance, signed. */
  seconds: number
  /** The sum so far, which still includes what open sessions have used. `null` while unmetered. */
  balance_after: number | null
}

type LessonEnded = EventData['lesson.ended']

/** A session, booked with its `lesson.ended`. */
export interface LessonEntry extends Entry, LessonEnded {
  kind: 'lesson'
  session_id: string
  /** Always `-seconds` + `uncovered_seconds` + `unmetered_seconds`. */
  counted_seconds: number
  /** Used at a balance of 0, and not charged. */
  uncovered_seconds: number
  /** Used while no balance was set, and not charged. */
  unmetered_seconds: number
}

export interface BalanceEntry extends Entry {
  kind: 'opening' | 'set' | 'top_up' | 'adjustment'
  reason: string | null
  /** The idempotency key, as given. */
  reference: string | null
  actor: Actor | null
  /** On a `set`. */
  set_to?: number
  /** These three are on an adjustment for a session. */
  session_id?: string
  lesson_id?: string
  external_id?: string | null
}

/** Narrowed by its `kind`. */
export type LedgerEntry = LessonEntry | BalanceEntry

export type LedgerQuery = PageQuery & {
  since?: string | Date
  until?: string | Date
  kind?: LedgerEntry['kind']
  /** A `lesson_id`, `external_id` or `reference`. */
  q?: string
  session_id?: string
}

/** The entries booked in one month. Opening + top-ups + adjustments - charged = closing. */
export interface Statement {
  month: string
  time_zone: string
  since: string
  until: string
  /** A final statement never changes. */
  final: boolean
  opening_seconds: number
  top_up_seconds: number
  adjustment_seconds: number
  charged_seconds: number
  closing_seconds: number
  sessions: number
  counted_seconds: number
  uncovered_seconds: number
  unmetered_seconds: number
  /** The sum of the webhooks' `minutes`. */
  minutes: number
  minutes_by_mode: { full: number; board: number }
}

export type StatementQuery = {
  /** An IANA name, such as `Europe/Moscow`. */
  time_zone?: string
}

export type ExportQuery = StatementQuery & { format?: 'csv' | 'xlsx'; language?: 'en' | 'ru' }
