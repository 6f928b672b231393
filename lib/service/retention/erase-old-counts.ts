import { partTransaction } from '@/lib/system/part-transaction'

const ENDPOINTS_PER_PART = 100
const COUNTS_PER_PART = 1000

/**
 * Returns the `part` that goes through the endpoints and erases their old counts.
 * The charts read minute rows for an hour and hour rows for 30 days, whatever RETENTION is.
 */
export function erasureOfOldCounts() {
  let after = ''
  return async () => {
    const [{ last, seen, erased }] = await partTransaction(
      (tx) => tx.$queryRaw<[{ last: string | null; seen: number; erased: number }]>`
        WITH page AS MATERIALIZED (
          SELECT id FROM endpoints WHERE id > ${after} ORDER BY id LIMIT ${ENDPOINTS_PER_PART}
        ), erased AS (
          DELETE FROM attempt_counts WHERE ctid = ANY(ARRAY(
            SELECT old.ctid FROM page, (VALUES (60, interval '1 hour'), (3600, interval '30 days')) kept (span, age),
            LATERAL (
              SELECT ctid FROM attempt_counts
              WHERE endpoint_id = page.id AND span_seconds = kept.span AND start < statement_timestamp() - kept.age
              LIMIT ${COUNTS_PER_PART} FOR UPDATE SKIP LOCKED) old
            LIMIT ${COUNTS_PER_PART}))
          RETURNING 1
        )
        SELECT max(id) AS last, count(*)::int AS seen, (SELECT count(*)::int FROM erased) AS erased FROM page`,
    )
    if (erased === COUNTS_PER_PART) return true
    after = last ?? after
    return seen === ENDPOINTS_PER_PART
  }
}
