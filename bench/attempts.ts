import { query } from '@/e2e/support/postgres'
import { waitFor } from '@/e2e/support/wait'
import { report, whole } from './figures'
import { idsOf, withRig } from './start-rig'

const EVENTS = 10_000

/** What keeping attempts' stages costs on disk. `throughput` holds their cost in CPU to its aim. */
export const benchAttempts = () =>
  withRig('postgres', async (rig) => {
    await rig.measureRate(idsOf(await rig.addPartners(5)), EVENTS)
    const { traced, bytes, bare } = await waitFor('every attempt', async () => {
      const [sizes] = await query<{ count: number; traced: number; bytes: number; bare: number }>(
        rig.postgres!.url,
        `SELECT count(*)::int, count(trace)::int AS traced, avg(pg_column_size(attempts.*))::float AS bytes,
          avg(pg_column_size(ROW(delivery_id, number, started_at, duration_ms, url, signature, ip, status_code,
            response_body, location, error, error_code)))::float AS bare
        FROM attempts`,
      )
      return sizes?.count === EVENTS ? sizes : null
    })
    report(
      `${whole(EVENTS)} delivered attempts, ${traced} of them with stages: ${bytes.toFixed(1)} bytes each, ` +
        `${(bytes / bare).toFixed(3)} of their size without`,
      'at most 1.01',
      bytes / bare <= 1.01,
    )
  })
