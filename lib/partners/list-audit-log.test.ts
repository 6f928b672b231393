import { buffer } from 'node:stream/consumers'
import { parse } from 'csv-parse/sync'
import { strFromU8, unzipSync } from 'fflate'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { addCaller, startRuntime } from '@/e2e/support/runtime'
import { exportWholeAuditLogOperation, listAuditLogOperation } from '@/lib/contract/operations/audit'
import { db } from '@/lib/system/database'
import { exportAuditLog } from './export-audit-log'
import { listAuditLog, scopeOfOperator, scopeOfPartner, type AuditScope } from './list-audit-log'
import { auditRow } from './record-audit'

const FORMULA = '=HYPERLINK("x"); Ёжик'
const ENTRIES = 4500

let opened: Awaited<ReturnType<typeof startRuntime>>
let partnerId: string

beforeAll(async () => {
  opened = await startRuntime()
  partnerId = (await addCaller()).partnerId
  const other = await addCaller()
  // Each thousandth is a key's, so that a filter must cross several scans to find them all.
  await opened.pool.query(
    `INSERT INTO audit_entries (partner_id, at, actor_kind, actor_name, action, target, fields)
     SELECT $1, '2027-01-01Z'::timestamptz + n * interval '1 minute',
       CASE n % 1000 WHEN 0 THEN 'api_key' ELSE 'member' END, CASE n % 1000 WHEN 0 THEN $2 ELSE 'dev@school.test' END,
       CASE n % 1000 WHEN 0 THEN 'secret.viewed' ELSE 'endpoint.updated' END, n, '{url,paused}'
     FROM generate_series(1, ${ENTRIES}) n`,
    [partnerId, FORMULA],
  )
  await db().auditEntry.create({ data: auditRow(other, 'secret.viewed', 'another school') })
})
afterAll(() => opened.close())

async function targets(query: object, scope: AuditScope = scopeOfPartner(partnerId)) {
  const found: string[] = []
  let cursor: string | undefined
  do {
    const page = await listAuditLog(scope, listAuditLogOperation.query.parse({ limit: 2, ...query, cursor }))
    found.push(...page.data.map(({ target }) => target))
    cursor = page.next_cursor ?? undefined
  } while (cursor)
  return found
}

test.each([{ action: ' Secret.Viewed' }, { action: 'secret' }, { actor_kind: 'API_KEY' }, { q: ' ЕЖИК ' }])(
  "%j finds each of the partner's own entries once",
  async (filter) => expect(await targets(filter)).toEqual(['4000', '3000', '2000', '1000']),
)

test('filters add up, `since` is inclusive and `until` is not, and a search knows no wildcard', async () => {
  const period = { since: '2027-01-01T03:02:00+03:00', until: '2027-01-01T00:05:00Z' }
  expect(await targets(period)).toEqual(['4', '3', '2'])
  expect(await targets({ ...period, q: '3' })).toEqual(['3'])
  expect(await targets({ ...period, q: '%' })).toEqual([])
  expect(listAuditLogOperation.query.safeParse({ action: 'secrets' }).error?.message).toContain('first word')
})

test("the operator's log of one partner ends with what was written about it", async () => {
  const all = await targets({ limit: 1000 }, await scopeOfOperator(partnerId))
  expect(all).toEqual([...Array.from({ length: ENTRIES }, (_, index) => String(ENTRIES - index)), partnerId])
})

test('a file has what the filter finds, in the zone asked for, and a name stays text', async () => {
  const file = (query: object) =>
    buffer(exportAuditLog(scopeOfPartner(partnerId), exportWholeAuditLogOperation.query.parse(query)).content)
  const rows = parse(await file({ action: 'secret', time_zone: 'Europe/Moscow' }), { bom: true, columns: true })
  expect(rows).toHaveLength(4)
  expect(rows[3]).toMatchObject({ at: '2027-01-01T19:40:00+03:00', actor_name: `'${FORMULA}`, fields: 'url, paused' })

  const parts = unzipSync(await file({ action: 'secret', format: 'xlsx', language: 'ru' }))
  const xml = Object.values(parts).reduce((all, part) => all + strFromU8(part), '')
  expect([xml.includes('Действие'), xml.includes('=HYPERLINK'), /<f[ >]/.test(xml)]).toEqual([true, true, false])
})
