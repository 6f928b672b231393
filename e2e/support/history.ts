import { db } from '@/lib/system/database'

/** For a test on `startRuntime`: gives an endpoint events of this age, each with a delivery in this state. */
export const addHistory = (partnerId: string, endpointId: string, count: number, status: string, daysAgo = 0) =>
  db().$executeRaw`
    WITH made AS (
      INSERT INTO events (partner_id, id, type, body, sample, accepted_at)
      SELECT ${partnerId}, id, 'balance.low', json_build_object('id', id, 'type', 'balance.low',
          'created_at', '2027-01-01T00:00:00+00:00', 'data', '{"balance_seconds":60,"balance_minutes":1}'::json),
        false, date_trunc('milliseconds', now()) - ${daysAgo}::float8 * interval '1 day'
      FROM (SELECT nextval('events_id_seq') AS id FROM generate_series(1, ${count}::int)) drawn RETURNING id
    ), noted AS (UPDATE endpoints SET last_undelivered_at = now() WHERE id = ${endpointId} AND ${status === 'undelivered'})
    INSERT INTO deliveries (partner_id, event_id, endpoint_id, status, next_attempt_at, ever_delivered, missed_type)
    SELECT ${partnerId}, id, ${endpointId}, ${status}::delivery_status, CASE WHEN ${status === 'pending'} THEN now() END,
      ${status === 'delivered'}, CASE WHEN ${status === 'undelivered'} THEN 'balance.low' END
    FROM made`

/** Makes every change of this kind fail, so that long work stands still at a known row. Returns the way to undo it. */
export async function refuseChanges(change: string, table: string, when: string) {
  const name = `refuse_${change}_${table}`
  await db().$executeRawUnsafe(`
    CREATE FUNCTION ${name}() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''refused by the test''; END';
    CREATE TRIGGER ${name} BEFORE ${change} ON ${table} FOR EACH ROW WHEN (${when}) EXECUTE FUNCTION ${name}()`)
  return () => db().$executeRawUnsafe(`DROP FUNCTION ${name} CASCADE`)
}
