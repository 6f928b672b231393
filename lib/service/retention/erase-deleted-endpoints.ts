import { db } from '@/lib/system/database'

/** A deleted endpoint stays while the log shows any of its deliveries, and gets no new ones. Returns how many went. */
export const eraseDeletedEndpoints = (before: Date, limit: number) => db().$executeRaw`
  DELETE FROM endpoints WHERE id = ANY(ARRAY(
    SELECT id FROM endpoints
    WHERE deleted_at < ${before} AND (SELECT min(event_id) FROM deliveries WHERE endpoint_id = endpoints.id) IS NULL
    ORDER BY deleted_at LIMIT ${limit} FOR UPDATE SKIP LOCKED))`
