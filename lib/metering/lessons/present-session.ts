import type { LessonSession } from '@/lib/contract/lessons'
import { billedMinutes, billedMode, formatSecond, type LessonState } from './rules/lesson-state'

/** A session's row, read in one statement with its lesson's state, which holds its totals until it ends. */
export interface StoredSession {
  id: string
  lesson_id: string
  external_id: string | null
  started_at: Date
  ended_at: Date | null
  counted_seconds: number
  had_video: boolean
  charged_seconds: number | null
  uncovered_seconds: number | null
  refunded_seconds: bigint | null
  state: LessonState
}

export function presentSession(row: StoredSession): LessonSession {
  const { id, lesson_id, external_id, ended_at, state } = row
  const open = ended_at ? null : state.session
  const isCounting = open !== null && state.present.length >= 2
  const seconds = open?.countedSeconds ?? row.counted_seconds
  const [charged, uncovered] = open
    ? [open.chargedSeconds ?? 0, open.uncoveredSeconds ?? 0]
    : [row.charged_seconds, row.uncovered_seconds]
  return {
    id,
    lesson_id,
    external_id,
    status: isCounting ? 'counting' : open ? 'waiting' : 'ended',
    started_at: formatSecond(row.started_at.getTime()),
    ended_at: ended_at && formatSecond(ended_at.getTime()),
    counted_seconds: seconds,
    charged_seconds: charged,
    uncovered_seconds: uncovered,
    unmetered_seconds: charged === null || uncovered === null ? null : seconds - charged - uncovered,
    refunded_seconds: Number(row.refunded_seconds ?? 0),
    minutes: billedMinutes(seconds),
    // Video that is being counted now shows at once, and not only with the next report.
    mode: billedMode((open?.hadVideo ?? row.had_video) || (isCounting && state.mode === 'full')),
  }
}
