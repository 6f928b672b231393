import { afterAll, beforeAll, expect, test } from 'vitest'
import { createExplainingDatabase, nodesOf, plansOf } from '@/e2e/support/explain'
import { query } from '@/e2e/support/postgres'
import { startRuntime } from '@/e2e/support/runtime'
import { listPartners } from './partner-health'

const PARTNERS = 600
const PAGE = 50

let opened

// Each partner has 20 delivered events. Every tenth has missed two more, every third has one waiting, and two fail.
beforeAll(async () => {
  const database = await createExplainingDatabase()
  await database.explain(true)
  opened = await startRuntime({ env: { DATABASE_URL: database.url } })
  await query(
    database.url,
    `
    ANALYZE partners, endpoints, deliveries;
    INSERT INTO partners (id, name) SELECT n, 'Лицей ' || n FROM generate_series(1, ${PARTNERS}) n;
    INSERT INTO endpoints (id, partner_id, url, event_types, max_in_flight, failing_since, last_undelivered_at)
    SELECT 'ep_' || n, n, 'https://localhost:1/', '{*}', 1, CASE WHEN n IN (7, 8) THEN now() - n * interval '1 s' END, now()
    FROM generate_series(1, ${PARTNERS}) n;
    INSERT INTO deliveries (partner_id, event_id, endpoint_id, status, ever_delivered)
    SELECT partner_id, -n, id, 'delivered', true FROM endpoints, generate_series(1, 20) n;
    INSERT INTO deliveries (partner_id, event_id, endpoint_id, next_attempt_at)
    SELECT n, 0, 'ep_' || n, now() - n * interval '1 s' FROM generate_series(3, ${PARTNERS}, 3) n;
    WITH made AS (
      INSERT INTO events (partner_id, type, body, sample, accepted_at)
      SELECT n, 'lesson.ended', '{}', false, now() FROM generate_series(10, ${PARTNERS}, 10) n, generate_series(1, 2) twice
      RETURNING *)
    INSERT INTO deliveries (partner_id, event_id, endpoint_id, status, missed_type)
    SELECT partner_id, id, 'ep_' || partner_id, 'undelivered', type FROM made`,
  )
})
afterAll(() => opened?.close())

test('the failing come first, then those with missed events, then the longest waiting, then the rest by name', async () => {
  const { data, next_cursor } = await listPartners({ cursor: 0, limit: PARTNERS })
  const at = (place) => [data[place].id, data[place].missed?.count, data[place].pending]
  expect([0, 1, 2, 22, 62, 242].map(at)).toEqual([
    ['8', undefined, 0],
    ['7', undefined, 0],
    ['600', 2, 1],
    ['10', 2, 0],
    ['597', undefined, 1],
    ['1', undefined, 0],
  ])
  expect([data.length, next_cursor]).toEqual([PARTNERS, null])
})

// Rows that reach this thread count against the caller's share of it, and past that share the caller is made to pause.
test.each([{}, { q: 'ЛИЦЕЙ' }, { cursor: 500 }])(
  'a page of %o brings no row for other partners, asks nothing for each, and reads no history',
  async (asked) => {
    let page
    const plans = await plansOf(
      opened.pool,
      async () => (page = await listPartners({ cursor: 0, limit: PAGE, ...asked })),
    )
    const sum = (numbers) => numbers.reduce((total, number) => total + number, 0)
    const scans = plans.flatMap(({ Plan }) => nodesOf(Plan)).filter((node) => node['Relation Name'] === 'deliveries')
    const read = scans.map(
      (node) => (node['Actual Rows'] + (node['Rows Removed by Filter'] ?? 0)) * node['Actual Loops'],
    )

    expect(page.data).toHaveLength(PAGE)
    expect(sum(plans.map(({ Plan }) => Plan['Actual Rows']))).toBeLessThan(6 * PAGE)
    expect(plans.length).toBeLessThan(PAGE)
    expect(scans).not.toEqual([])
    expect(sum(read)).toBeLessThan(2 * PARTNERS)
  },
)
