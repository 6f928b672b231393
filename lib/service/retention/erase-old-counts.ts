import { db } from '@/lib/system/database'

/** The charts read minute rows for an hour and hour rows for 30 days, whatever RETENTION is. Returns how many went. */
export const eraseOldCounts = (limit: number) => db().$executeRaw`
  DELETE FROM attempt_counts WHERE ctid = ANY(ARRAY(
    SELECT old.ctid FROM endpoints, (VALUES (60, interval '1 hour'), (3600, interval '30 days')) kept (span, age),
    LATERAL (
      SELECT ctid FROM attempt_counts
      WHERE endpoint_id = endpoints.id AND span_seconds = kept.span AND start < statement_timestamp() - kept.age
      LIMIT ${limit} FOR UPDATE SKIP LOCKED) old
    LIMIT ${limit}))`
