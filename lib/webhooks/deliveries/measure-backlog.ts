import { db } from '@/lib/system/database'
import { inParts } from '@/lib/system/in-parts'
import { createPartSizer } from '@/lib/system/part-size'
import { partTransaction } from '@/lib/system/part-transaction'

interface Backlog {
  pending: number
  /** A paused, failing, paced or ordered endpoint's delay is its partner's, so it is left out. */
  oldestDueSeconds: number
  failingEndpoints: number
}

interface Page {
  scanned: number
  counted: number
  /** The last row's place in the index of due deliveries, as text, which keeps the time's microseconds. */
  place: [endpointId: string, dueAt: string, id: string]
}

/** A backlog may be millions of rows, so it is counted a page at a time. */
async function countPending(leftOut: string) {
  const sized = createPartSizer(2000, 50_000)
  let place: Page['place'] = ['', '-infinity', '0']
  let pending = 0
  await inParts(() =>
    partTransaction((tx) =>
      sized(async (limit) => {
        const [page] = await tx.$queryRaw<Page[]>`
          WITH page AS MATERIALIZED (
            SELECT endpoint_id, next_attempt_at, id FROM deliveries
            WHERE next_attempt_at IS NOT NULL
              AND (endpoint_id, next_attempt_at, id) > (${place[0]}, ${place[1]}::text::timestamptz, ${place[2]}::text::bigint)
            ORDER BY endpoint_id, next_attempt_at, id LIMIT ${limit})
          SELECT count(*)::int AS scanned,
            count(*) FILTER (WHERE endpoint_id <> ALL(ARRAY(
              SELECT endpoint_id FROM cancellations UNION ALL SELECT id FROM endpoints
              WHERE partner_id = ANY(ARRAY(SELECT id FROM partners WHERE erased_at IS NOT NULL) || ${leftOut}::text)
            )))::int AS counted,
            (SELECT ARRAY[endpoint_id, next_attempt_at::text, id::text] FROM page OFFSET ${limit - 1}) AS place
          FROM page`
        pending += page!.counted
        place = page!.place
        return page!.scanned === limit
      }),
    ),
  )
  return pending
}

/** Over all partners, but for the one that is left out. */
export async function measureBacklog(leftOut = ''): Promise<Backlog> {
  const [heads] = await db().$queryRaw<[Omit<Backlog, 'pending'>]>`
    SELECT greatest(date_part('epoch', statement_timestamp() - min(due) FILTER (
        WHERE num_nonnulls(failing_since, next_start_at, max_per_second, ordering_id) = 0)), 0)
        AS "oldestDueSeconds",
      count(failing_since)::int AS "failingEndpoints"
    FROM endpoints, LATERAL (SELECT min(next_attempt_at) AS due FROM deliveries WHERE endpoint_id = endpoints.id) head
    WHERE NOT paused AND deleted_at IS NULL AND partner_id <> ${leftOut}`
  return { ...heads, pending: await countPending(leftOut) }
}
