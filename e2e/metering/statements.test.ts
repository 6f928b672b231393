import { buffer } from 'node:stream/consumers'
import fc from 'fast-check'
import { strFromU8, unzipSync } from 'fflate'
import { parseCsv } from 'hucre/csv'
import { readXlsx } from 'hucre/xlsx'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { GET as ledgerRoute } from '@/app/api/v1/ledger/route'
import { GET as allExportRoute } from '@/app/api/v1/platform/statements/[month]/export/route'
import { GET as allRoute } from '@/app/api/v1/platform/statements/[month]/route'
import { GET as exportRoute } from '@/app/api/v1/statements/[month]/export/route'
import { GET as statementRoute } from '@/app/api/v1/statements/[month]/route'
import { exportStatement } from '@/lib/metering/exports/export-statements'
import { listEntries } from '@/lib/metering/ledger/list-entries'
import { listSessions } from '@/lib/metering/lessons/list-sessions'
import { getBillingSummary } from '@/lib/metering/statements/get-billing-summary'
import { getStatement } from '@/lib/metering/statements/get-statement'
import { listDays } from '@/lib/metering/statements/list-days'
import { insertPartners } from '@/lib/partners/insert-partners'
import { requireReceiverId } from '@/lib/partners/platform-receiver'
import { putPartner } from '@/lib/partners/put-partner'
import type { Route } from '@/lib/service/http/route'
import { erasePartner } from '@/lib/service/partners/erase-partner'
import { db } from '@/lib/system/database'
import { book, DECEMBER, type Booking } from '../support/books'
import { addCaller, PLATFORM, startRuntime } from '../support/runtime'
import { PLATFORM_KEY } from '../support/service'

const SCHOOL = 'a-school'
const MONTH = '2025-12'
let running: Awaited<ReturnType<typeof startRuntime>>

beforeAll(async () => {
  running = await startRuntime()
  await putPartner(PLATFORM, SCHOOL, '=Школа', 'Europe/Moscow')
  await book(SCHOOL, DECEMBER)
})
afterAll(() => running.close())

function get(route: Route, query = '', { month = MONTH, partner = SCHOOL } = {}) {
  const acting = route.operation.access === 'partner' && { 'x-whiteboard-partner': partner }
  const headers = { authorization: `Bearer ${PLATFORM_KEY}`, ...acting }
  return route(new Request(`http://localhost/?${query}`, { headers }), { params: Promise.resolve({ month }) })
}

const json = async (...call: Parameters<typeof get>) => (await get(...call)).json()

function records(csv: string) {
  const [names, ...rows] = parseCsv(csv, { delimiter: ',' }) as string[][]
  for (const row of rows) expect(row).toHaveLength(names!.length)
  return rows.map((row) => Object.fromEntries(names!.map((name, column) => [name, row[column]])))
}

const sheetXml = (file: ArrayBuffer) => strFromU8(unzipSync(new Uint8Array(file))['xl/worksheets/sheet1.xml']!)

async function schoolWith(bookings: Booking[]) {
  const { partnerId } = await addCaller()
  await book(partnerId, bookings)
  return partnerId
}

const lessons = (count: number, at = '2025-12-05T10:00:00Z') =>
  Array.from({ length: count }, (): Booking => ({ at, kind: 'lesson', seconds: 61 }))

test("a statement adds up, in the partner's zone unless another is asked for", async () => {
  expect(await json(statementRoute)).toEqual({
    month: MONTH,
    time_zone: 'Europe/Moscow',
    since: '2025-11-30T21:00:00+00:00',
    until: '2025-12-31T21:00:00+00:00',
    final: true,
    opening_seconds: 6000,
    top_up_seconds: 7200,
    adjustment_seconds: 600,
    charged_seconds: 6000,
    closing_seconds: 7800,
    sessions: 3,
    counted_seconds: 8670,
    uncovered_seconds: 2670,
    unmetered_seconds: 0,
    minutes: 146,
    minutes_by_mode: { full: 105, board: 41 },
  })
  expect(await json(statementRoute, 'time_zone=utc')).toMatchObject({ time_zone: 'UTC', closing_seconds: 7739 })
  const quiet = { opening_seconds: 7739, closing_seconds: 7739, sessions: 0, final: false }
  expect(await json(statementRoute, '', { month: '9998-12' })).toMatchObject(quiet)
  expect(await json(statementRoute, '', { month: '1970-01' })).toMatchObject({ closing_seconds: 0 })
})

test.each([statementRoute, exportRoute, allRoute, allExportRoute])('a bad month or zone is named', async (route) => {
  const refusal = { status: 422, detail: 'month: there is no month 13: months go from 01 to 12' }
  expect(await json(route, '', { month: '2025-13' })).toMatchObject(refusal)
  expect((await json(route, 'time_zone=Moscow')).detail).toMatch(/^time_zone: "Moscow" is not an IANA/)
  expect((await json(route, '', { month: '12.2025' })).detail).toMatch(/^month: .* YYYY-MM/)
})

test('statements and their days are the plain sums of the entries, in any zone', async () => {
  const change = fc.record({
    hours: fc.integer({ min: 0, max: 100 }),
    kind: fc.constantFrom('lesson', 'lesson', 'lesson', 'set', 'top_up', 'adjustment'),
    seconds: fc.integer({ min: 1, max: 5000 }),
  })
  const zones = fc.constantFrom('UTC', 'Pacific/Kiritimati', 'America/St_Johns', 'Europe/Berlin')
  const property = fc.asyncProperty(fc.array(change, { minLength: 30 }), zones, async (changes, zone) => {
    let at = Date.parse('2025-09-28T00:00:00Z')
    const partnerId = await schoolWith(
      changes.map(({ hours, ...rest }) => ({ ...rest, at: (at += hours * 3_600_000) })),
    )
    const { data } = await listEntries(partnerId, { limit: 1000 })
    const dayOf = ({ booked_at }: { booked_at: string }) =>
      new Date(booked_at).toLocaleDateString('sv', { timeZone: zone })
    const sumsOf = (period: string) => {
      const within = data.filter((entry) => dayOf(entry).startsWith(period))
      const sum = (entries: object[], field: string) => entries.reduce((all, one) => all + Reflect.get(one, field), 0)
      const of = (...kinds: string[]) => within.filter(({ kind }) => kinds.includes(kind))
      const opening = sum(
        data.filter((entry) => dayOf(entry) < period),
        'seconds',
      )
      const fields = ['counted_seconds', 'uncovered_seconds', 'unmetered_seconds', 'minutes']
      return {
        opening_seconds: opening,
        top_up_seconds: sum(of('top_up'), 'seconds'),
        adjustment_seconds: sum(of('set', 'adjustment'), 'seconds'),
        charged_seconds: 0 - sum(of('lesson'), 'seconds'),
        closing_seconds: opening + sum(within, 'seconds'),
        sessions: of('lesson').length,
        ...Object.fromEntries(fields.map((field) => [field, sum(of('lesson'), field)])),
      }
    }
    for (const month of ['2025-09', '2025-10', '2025-11']) {
      expect(await getStatement(partnerId, month, zone)).toMatchObject(sumsOf(month))
    }
    const days = (await listDays(partnerId, '2025-10', zone)).data
    expect(days).toHaveLength(31)
    for (const day of days) expect(day).toMatchObject(sumsOf(day.date))
  })
  await fc.assert(property, { seed: 11, numRuns: 8 })
})

test('the ledger is filtered, searched and paged', async () => {
  const ids = async (query: string) => (await json(ledgerRoute, query)).data.map(({ id }: { id: number }) => id)
  expect(await ids('')).toEqual([7, 6, 5, 4, 3, 2, 1])
  expect(await ids('kind=LESSON&since=2025-12-09T10:00:00Z&until=2025-12-31T21:00:00Z')).toEqual([4, 3])
  expect(await ids('q=l-1')).toEqual([7, 2])
  expect(await ids('q=+007+')).toEqual([3])
  expect(await ids('q=invoice-17')).toEqual([5])
  expect(await ids('q=invoice-17&kind=lesson')).toEqual([])
  const first = await json(ledgerRoute, 'q=algebra-9/week-1&limit=1')
  expect(await json(ledgerRoute, `q=algebra-9/week-1&limit=1&cursor=${first.next_cursor}`)).toMatchObject({
    data: [{ id: 2, seconds: -2670, balance_after: 3330, minutes: 45, ended_at: '2025-12-02T09:55:00+00:00' }],
    next_cursor: null,
  })
  expect(await ids(`session_id=${first.data[0].session_id}`)).toEqual([7])
  expect(await ids(`session_id=${first.data[0].session_id}&q=007`)).toEqual([])
  expect([await ids('cursor=0'), await ids('cursor=3&limit=5'), await ids('kind=lesson&cursor=4')]).toEqual([
    [],
    [2, 1],
    [3, 2],
  ])
  const set = { kind: 'set', set_to: 6000, reason: null, reference: null, actor: { kind: 'platform', name: '' } }
  expect((await json(ledgerRoute, 'kind=set')).data).toMatchObject([set])

  const long = 'я'.repeat(1024)
  const other = await schoolWith([{ at: 0, kind: 'lesson', seconds: 1, externalId: long }, ...lessons(450)])
  expect((await listEntries(other, { q: long, limit: 5 })).data).toMatchObject([{ id: 1, balance_after: null }])
  expect((await listEntries(other, { q: 'l-1', limit: 5 })).data).toEqual([])
  expect((await listEntries(other, { session_id: first.data[0].session_id, limit: 5 })).data).toEqual([])
  expect((await listEntries(other, { limit: 1000 })).data).toHaveLength(451)
})

test("the CSV has a BOM, one header, times in the statement's zone, and no formula", async () => {
  const response = await get(exportRoute)
  expect(response.headers.get('content-type')).toBe('text/csv; charset=utf-8')
  expect(response.headers.get('content-disposition')).toBe('attachment; filename="statement-a-school-2025-12.csv"')
  const csv = Buffer.from(await response.arrayBuffer()).toString()
  expect(csv).toMatch(/^\uFEFFkind,id,booked_at,external_id,[^\n]*\r\n/)
  const rows = records(csv)
  expect(rows.slice(0, 5)).toMatchObject([
    { kind: 'lesson', external_id: 'algebra-9/week-1', seconds: '-2670', started_at: '2025-12-02T12:10:30+03:00' },
    { external_id: '007' },
    { external_id: "'=1+1", uncovered_seconds: '2670' },
    { kind: 'top_up', reference: 'invoice-17' },
    { booked_at: '2025-12-31T23:59:59+03:00', reason: 'Сбой видео' },
  ])
  const totals = Object.fromEntries(rows.slice(5).map(({ total, value }) => [total, value]))
  expect(totals).toMatchObject({ partner_id: SCHOOL, final: 'true', closing_seconds: '7800', minutes_board: '41' })
})

test('the XLSX has numbers, wall-clock times and text, each as what it is', async () => {
  const bytes = await (await get(exportRoute, 'format=xlsx&language=ru')).arrayBuffer()
  const { rows } = (await readXlsx(bytes, { readStyles: true })).sheets[0]!
  expect(rows.find(([name]) => name === 'closing_seconds')!.slice(1, 3)).toEqual([7800, 'Остаток на конец, с'])
  expect(rows.slice(-5).map((row) => row.slice(2, 5))).toEqual([
    [new Date('2025-12-02T13:00:00Z'), 'algebra-9/week-1', -2670],
    [new Date('2025-12-09T13:00:00Z'), '007', -2410],
    [new Date('2025-12-16T13:00:00Z'), '=1+1', -920],
    [new Date('2025-12-17T11:00:00Z'), null, 7200],
    [new Date('2025-12-31T23:59:59Z'), null, 600],
  ])
  expect(sheetXml(bytes)).not.toContain('<f>')
})

test('awkward ids come back from both files as they went in, but for what would make a formula', async () => {
  const plain = ['a,"b"', 'two\nlines', 'cr\rhere', ' 1e5 ', '<&>', '_x0041_', 'bell\u0007\uFFFF', '🙂 урок']
  const risky = ['+7', '-1', '@SUM(A1)', '\t=1', 'a;=1+1;']
  const all = [...plain, ...risky]
  const partner = await schoolWith(all.map((externalId) => ({ ...lessons(1)[0]!, externalId })))
  const csv = records(await (await get(exportRoute, '', { partner })).text())
  const escaped = ["'+7", "'-1", "'@SUM(A1)", "'\t=1", "a;'=1+1;"]
  expect(csv.slice(0, all.length).map((row) => row.external_id)).toEqual([...plain, ...escaped])
  const bytes = await (await get(exportRoute, 'format=xlsx', { partner })).arrayBuffer()
  expect(sheetXml(bytes), 'a character that XML forbids').not.toContain('\uFFFF')
  const { sheets } = await readXlsx(bytes)
  expect(sheets[0]!.rows.slice(-all.length).map((row) => row[3])).toEqual(all)
})

test('an export agrees with its totals while the month is written, and holds no connection as it waits', async () => {
  const partner = await schoolWith(lessons(1500))
  const reader = (await get(exportRoute, '', { partner })).body!.values()
  const chunks = [(await reader.next()).value!]
  await expect.poll(() => running.pool.totalCount - running.pool.idleCount).toBe(0)
  await book(partner, lessons(10, '2025-12-06T10:00:00Z'))
  for await (const chunk of reader) chunks.push(chunk)
  const rows = records(Buffer.concat(chunks).toString())
  expect(rows.filter(({ kind }) => kind === 'lesson').map(({ id }) => Number(id))).toEqual(
    Array.from({ length: 1500 }, (_, index) => index + 1),
  )
  expect(rows.find(({ total }) => total === 'sessions')!.value).toBe('1500')
})

test.each(['csv', 'xlsx'] as const)('a %s file breaks off if its entries are erased under it', async (format) => {
  const partnerId = await schoolWith(lessons(3000))
  const { content } = await exportStatement(partnerId, MONTH, { format, language: 'en' }, 'owner')
  await erasePartner({ partnerId, actor: PLATFORM })
  await db().partner.deleteMany({ where: { id: partnerId } })
  await expect(buffer(content)).rejects.toThrow()
})

test("the platform's statements are in one zone, page through every school, and export a row for each", async () => {
  await requireReceiverId('@platform')
  await insertPartners(
    db(),
    PLATFORM,
    Array.from({ length: 210 }, (_, number) => ({ id: `many-${number}`, name: 'Many' })),
  )
  await erasePartner({ partnerId: 'many-7', actor: PLATFORM })
  const first = await json(allRoute, 'limit=150')
  expect(first.data[0]).toEqual({ partner_id: SCHOOL, ...(await json(statementRoute, 'time_zone=UTC')) })
  const rest = await json(allRoute, `limit=150&cursor=${first.next_cursor}`)
  expect(rest.next_cursor).toBeNull()
  const ids: string[] = [...first.data, ...rest.data].map(({ partner_id }) => partner_id)
  expect(ids.filter((id) => id.startsWith('many-'))).toHaveLength(209)
  expect(ids).toEqual([...new Set(ids)].filter((id) => id !== '@platform').sort())

  const rows = records(await (await get(allExportRoute, 'time_zone=Europe/Moscow')).text())
  expect(rows.map(({ partner_id }) => partner_id)).toEqual(ids)
  expect(rows[0]).toMatchObject({ partner_name: "'=Школа", closing_seconds: '7800', uncovered_seconds: '2670' })
})

test('the summary says how many days the balance lasts at the recent rate', async () => {
  const daysAgo = (days: number) => Date.now() - days * 86_400_000
  const partnerId = await schoolWith([
    { at: '2025-03-01T00:00:00Z', kind: 'set', seconds: 50_000 },
    { at: daysAgo(15), kind: 'lesson', seconds: 6000 },
    { at: daysAgo(13), kind: 'lesson', seconds: 14_000 },
  ])
  expect(await getBillingSummary(partnerId)).toMatchObject({
    first_month: '2025-03',
    seconds_per_day: 1000,
    days_left: 30,
  })
})

test('a search finds every session, however many others lie between, within a period', async () => {
  const { partnerId } = await addCaller()
  await db().$executeRaw`INSERT INTO lessons (key, partner_id, state) VALUES ('key', ${partnerId}, '{}')`
  // Three sessions start in each second, so parts and pages end inside a second.
  await db().$executeRaw`
    INSERT INTO lesson_sessions (id, lesson_key, partner_id, lesson_id, external_id, started_at, ended_at, counted_seconds, had_video)
    SELECT md5(n::text), 'key', ${partnerId}, 'lesson-' || n, CASE WHEN n % 997 = 0 THEN 'Алгебра' END,
      to_timestamp(n / 3), to_timestamp(n), 60, true
    FROM generate_series(0, 5999) n`
  async function all(query: object, limit: number, cursor?: string): Promise<string[]> {
    const page = await listSessions(partnerId, { ...query, limit, cursor })
    const ids = page.data.map(({ lesson_id }) => lesson_id)
    if (page.next_cursor) expect(ids).toHaveLength(limit)
    return page.next_cursor ? [...ids, ...(await all(query, limit, page.next_cursor))] : ids
  }
  expect(await all({ q: 'ЛГЕБР' }, 3)).toEqual([6, 5, 4, 3, 2, 1, 0].map((times) => `lesson-${times * 997}`))
  expect(await all({ q: 'geometry' }, 3)).toEqual([])
  expect(new Set(await all({}, 1000)).size).toBe(6000)
  const period = await all({ since: new Date(10_000), until: new Date(12_000) }, 4)
  expect(period.sort()).toEqual([30, 31, 32, 33, 34, 35].map((number) => `lesson-${number}`))
})
