import type { SqlTransaction } from '@/lib/system/database'
import type { Outage } from './rules/lesson-clock'
import type { LessonState } from './rules/lesson-state'

interface Stored {
  states: [key: string, state: LessonState][] | null
  outages: Outage[] | null
  heartbeatAt: number | null
  lastReportAt: number | null
}

/**
 * The states of those lessons that are known, by key, with all that their clocks go by: a report's cost is mostly its
 * number of statements. The outages are those that ended after `since` or any of the lessons' newest reports.
 */
export async function readStates(tx: SqlTransaction, keys: string[], since = Date.now()) {
  // Keys are hex, and go as one text: the driver would quote and escape each item of a list.
  const [{ states, outages, ...times }] = await tx.$queryRaw<[Stored]>`
    SELECT states,
      (SELECT json_agg(json_build_object('from', extract(epoch FROM started_at) * 1000, 'to', extract(epoch FROM ended_at) * 1000))
        FROM outages WHERE ended_at > to_timestamp(least(oldest, ${since}::float8) / 1000)) AS outages,
      (SELECT (extract(epoch FROM at) * 1000)::float8 FROM heartbeat WHERE id) AS "heartbeatAt",
      (SELECT (extract(epoch FROM at) * 1000)::float8 FROM last_report WHERE id) AS "lastReportAt"
    FROM (
      SELECT json_agg(json_build_array(key, state)) AS states, min((state -> 'reportedAt')::float8) AS oldest
      FROM lessons WHERE key = ANY(string_to_array(${keys.join()}, ','))) known`
  return { states: new Map(states), outages: outages ?? [], ...times }
}
