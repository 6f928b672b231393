import { afterAll, beforeAll, expect, test } from 'vitest'
import { PUT as setBalance } from '@/app/api/v1/platform/partners/[id]/balance/route'
import { PUT as single } from '@/app/api/v1/platform/partners/[id]/lessons/[lesson_id]/presence/route'
import { POST as batch } from '@/app/api/v1/platform/presence/route'
import { describeApi } from '@/lib/contract/openapi'
import { reportResults } from '@/lib/contract/presence'
import { getBalance } from '@/lib/metering/balance/get-balance'
import type { Route } from '@/lib/service/http/route'
import { db } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { ANNA, BOTH } from '../support/lessons'
import { addCaller, startRuntime } from '../support/runtime'
import { PLATFORM_KEY } from '../support/service'
import { waitFor } from '../support/wait'

const START = Date.UTC(2020, 0, 13, 9)

let opened: Awaited<ReturnType<typeof startRuntime>>
beforeAll(async () => void (opened = await startRuntime()))
afterAll(() => opened.close())

async function call(route: Route, body: unknown, params = {}) {
  const headers = { authorization: `Bearer ${PLATFORM_KEY}` }
  const request = new Request('http://localhost/', { method: 'POST', headers, body: JSON.stringify(body) })
  const response = await route(request, { params: Promise.resolve(params) })
  return { status: response.status, body: await response.json() }
}

const send = async (reports: unknown[]) => reportResults.parse((await call(batch, { reports })).body).results

async function school(seconds?: number) {
  const { partnerId: id } = await addCaller()
  if (seconds !== undefined) await call(setBalance, { seconds }, { id })
  const report = (second: number, people: object[] = BOTH, lesson_id = 'lesson-1') => ({
    partner_id: id,
    lesson_id,
    external_id: null,
    mode: 'full',
    people,
    at: new Date(START + second * 1000),
  })
  return { id, report }
}

test('reports are applied in order, each with the balance that it left', async () => {
  const [north, south] = [await school(100), await school()]
  const results = await send([
    north.report(0),
    south.report(0),
    north.report(60),
    north.report(30),
    south.report(60),
    north.report(120, [ANNA]),
  ])
  expect(results).toEqual([
    { applied: true, balance_seconds: 100 },
    { applied: true, balance_seconds: null },
    { applied: true, balance_seconds: 40 },
    { applied: false, balance_seconds: 40 },
    { applied: true, balance_seconds: null },
    { applied: true, balance_seconds: 0 },
  ])
  expect(await send([])).toEqual([])
})

test("a single report's answer has the balance too", async () => {
  const { id, report } = await school(100)
  const answers = []
  for (const { partner_id, lesson_id, ...body } of [report(0), report(25)]) {
    answers.push((await call(single, body, { id, lesson_id })).body)
  }
  expect(answers).toEqual([
    { applied: true, balance_seconds: 100 },
    { applied: true, balance_seconds: 75 },
  ])
})

test('a bad report gets its own problem, and stops no other', async () => {
  const { report } = await school(100)
  const results = await send([
    report(0),
    null,
    { ...report(10), mode: 'video' },
    { ...report(10), partner_id: 'nobody' },
    { ...report(10), at: new Date(Date.now() + 3_600_000) },
    { ...report(10), at: '0001-01-01T00:00:00Z' },
    { ...report(10), at: new Date(0) },
    { ...report(10), room: 4 },
    report(10, Array(1000).fill({})),
    report(20),
  ])
  const refusal = (status: number, detail: string) => ({ error: { status, detail: expect.stringContaining(detail) } })
  expect(results).toMatchObject([
    { applied: true },
    refusal(422, 'expected object'),
    refusal(422, 'mode'),
    refusal(404, 'nobody'),
    refusal(422, 'ahead of our clock'),
    refusal(422, 'left unset'),
    refusal(422, 'left unset'),
    refusal(422, 'room'),
    { error: { errors: { length: 10 } } },
    { applied: true, balance_seconds: 80 },
  ])
})

test('a batch holds 1,000 reports of whole classes, and no more', async () => {
  const { id, report } = await school(5000)
  const pupils = Array.from({ length: 30 }, (_, index) => ({ id: `u-${index}`, role: 'student', name: 'Маша' }))
  const reports = Array.from({ length: 1001 }, (_, second) => report(second, pupils))
  expect(await call(batch, { reports })).toMatchObject({ status: 422, body: { errors: [{ field: 'reports' }] } })
  expect((await send(reports.slice(1))).at(-1)).toEqual({ applied: true, balance_seconds: 4001 })
  expect(await getBalance(id)).toMatchObject({ balance_seconds: 4001 })
})

test('a large batch is committed in parts', async () => {
  const [free, locked] = [await school(), await school()]
  const holder = await opened.pool.connect()
  await holder.query('BEGIN')
  await holder.query('SELECT FROM partners WHERE id = $1 FOR UPDATE', [locked.id])
  const reports = Array.from({ length: 999 }, (_, index) => free.report(0, BOTH, `lesson-${index}`))
  const sent = send([...reports, locked.report(0)])

  await waitFor('the first parts', async () => (await db().lesson.count({ where: { partnerId: free.id } })) > 500)
  await holder.query('COMMIT')
  holder.release()
  expect(await sent).toEqual(Array(1000).fill({ applied: true, balance_seconds: null }))
})

test("the OpenAPI document describes a batch's reports", () => {
  const { requestBody } = describeApi(runtime().settings).paths!['/platform/presence']!.post!
  const items = { required: ['partner_id', 'lesson_id', 'external_id', 'mode', 'people'] }
  expect(requestBody).toMatchObject({
    content: { 'application/json': { schema: { properties: { reports: { items } } } } },
  })
})
