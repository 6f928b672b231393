import type { Transaction } from '@/lib/system/database'
import type { Outage } from './rules/lesson-clock'
import type { LessonState } from './rules/lesson-state'

interface Stored {
  states: Record<string, LessonState> | null
  outages: Outage[] | null
  heartbeatAt: number | null
  lastReportAt: number | null
}

/**
 * The states of those lessons that are known, by key, with all that their clocks go by: a report's cost is mostly its
 * number of statements. The outages are those that ended after `since` or any of the lessons' newest reports.
 */
export async function readStates(tx: Transaction, keys: string[], since = Date.now()) {
  const [{ stored }] = await tx.$queryRaw<[{ stored: string }]>`
    SELECT json_build_object(
      'states', states,
      'outages', (
        SELECT json_agg(json_build_object('from', extract(epoch FROM started_at) * 1000, 'to', extract(epoch FROM ended_at) * 1000))
        FROM outages WHERE ended_at > to_timestamp(least(oldest, ${since}::float8) / 1000)),
      'heartbeatAt', (SELECT extract(epoch FROM at) * 1000 FROM heartbeat WHERE id),
      'lastReportAt', (SELECT extract(epoch FROM at) * 1000 FROM last_report WHERE id))::text AS stored
    FROM (
      SELECT json_object_agg(key, state) AS states, min((state -> 'reportedAt')::float8) AS oldest
      FROM lessons WHERE key = ANY(${keys}::text[])) known`
  const { states, outages, ...times } = JSON.parse(stored) as Stored
  return { states: new Map(Object.entries(states ?? {})), outages: outages ?? [], ...times }
}
