import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest'
import { waitFor } from '@/e2e/support/wait'
import { createPlatformClient, type PlatformOptions, type PresenceReport, type WhiteboardPlatformError } from '..'

const START = Date.UTC(2027, 0, 11, 9)
const ANNA = { id: 'anna', role: 'teacher', name: 'Анна' }
const MASHA = { id: 'masha', role: 'student', name: 'Маша' }
const IDS = { partnerId: 'north', lessonId: 'lesson-1' }
const EVENT = { partner_id: 'north', type: 'webhook.test', data: { message: 'hello' } } as const

// Timers stay real, for the sockets' sake. Only the two clocks are the test's to move.
beforeEach(() => void vi.useFakeTimers({ toFake: ['Date', 'performance'], now: START }))
afterEach(() => void vi.useRealTimers())
const pass = (seconds: number) => vi.advanceTimersByTime(seconds * 1000)

type Answer = { status: number; headers?: Record<string, string>; body?: string } | 'reset' | 'lost answer' | void
type Call = { body: string; key?: string }

const problem = (status: number, code: string, headers = {}): Answer => ({
  status,
  headers: { 'content-type': 'application/problem+json', ...headers },
  body: JSON.stringify({ status, code, detail: code }),
})
const page = (status: number): Answer => ({ status, headers: { 'content-type': 'text/html' }, body: '<h1>nginx</h1>' })

/** A client, and a stand-in for the service that keeps what it takes. `fault` may answer in its place. */
async function connect(options: PlatformOptions = {}) {
  const service = {
    calls: [] as Call[],
    reports: [] as (PresenceReport & { at: string })[],
    events: [] as { idempotency_key: string; created_at?: string }[],
    fault: (() => {}) as (call: Call) => Answer,
    judge: (() => ({ applied: true, balance_seconds: null })) as (report: PresenceReport & { at: string }) => object,
    date: undefined as number | undefined,
    idleSeconds: 300,
  }
  const server = createServer(async (request, response) => {
    const call = { body: await text(request), key: request.headers.authorization }
    service.calls.push(call)
    const fault = service.fault(call)
    response.sendDate = false
    if (fault === 'reset') return request.socket.destroy()
    if (typeof fault === 'object') return response.writeHead(fault.status, fault.headers).end(fault.body)
    const { reports = [], events = [] } = JSON.parse(call.body)
    const results: object[] = reports.map(service.judge)
    service.reports.push(...reports.filter((_: unknown, index: number) => !('error' in results[index]!)))
    service.events.push(...events)
    if (fault) return request.socket.destroy()
    if (service.date) response.setHeader('date', new Date(service.date).toUTCString())
    response.setHeader('content-type', 'application/json')
    response.end(JSON.stringify({ results, events, lesson_idle_seconds: service.idleSeconds }))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const errors: WhiteboardPlatformError[] = []
  const platform = createPlatformClient({
    baseUrl: `http://127.0.0.1:${(server.address() as { port: number }).port}`,
    apiKey: 'key',
    onError: (error) => errors.push(error),
    ...options,
  })
  onTestFinished(async () => {
    await platform.close({ timeoutMs: 0 }).catch(() => {})
    server.close().closeAllConnections()
  })
  /** Each report taken, as "second mode people". */
  async function story() {
    await platform.flush()
    return service.reports.map(({ at, mode, people }) =>
      [Math.floor((Date.parse(at) - START) / 1000), mode, ...people.map(({ id }) => id)].join(' '),
    )
  }
  return { platform, service, errors, story, codes: () => errors.map(({ code }) => code) }
}

describe('a lesson', () => {
  test('reports each change with its own time, and one second of changes as one', async () => {
    const { platform, service, story } = await connect()
    const lesson = platform.lesson({ ...IDS, externalId: 'algebra-9/week-4' })
    lesson.join(ANNA)
    lesson.join(MASHA)
    pass(5)
    lesson.setMode('full')
    pass(5)
    lesson.leave('masha')
    lesson.leave('nobody')
    pass(5)
    lesson.setPeople([MASHA, ANNA])
    pass(5)
    lesson.end()
    expect(await story()).toEqual([
      '0 board anna masha',
      '5 full anna masha',
      '10 full anna',
      '15 full masha anna',
      '20 full',
    ])
    expect(service.calls).toHaveLength(1)
    expect(service.reports[0]).toMatchObject({
      partner_id: 'north',
      external_id: 'algebra-9/week-4',
      people: [ANNA, MASHA],
    })
  })

  test('reports a visit of no length, and never two reports with one stamp', async () => {
    const { platform, service, story } = await connect()
    platform.lesson(IDS).join(ANNA)
    platform.lesson(IDS).leave('anna')
    expect(await story()).toEqual(['0 board anna', '0 board'])
    expect(service.reports.map(({ at }) => Date.parse(at) - START)).toEqual([0, 1])
  })

  test('keeps a person in until the last tab has left', async () => {
    const { platform, story } = await connect()
    const lesson = platform.lesson(IDS)
    for (const act of [() => lesson.join(ANNA), () => lesson.leave('anna')]) {
      for (let tab = 0; tab < 2; tab++) {
        act()
        pass(1)
      }
    }
    expect(await story()).toEqual(['0 board anna', '3 board'])
  })

  test('sends heartbeats while anyone is in, and none once it is empty', async () => {
    const { platform, service, story } = await connect()
    const [emptied, busy] = [platform.lesson(IDS), platform.lesson({ ...IDS, lessonId: 'lesson-2' })]
    emptied.join(ANNA)
    busy.join(MASHA)
    pass(1)
    emptied.leave('anna')
    for (const count of [4, 5]) {
      pass(50)
      await waitFor('a heartbeat', () => service.reports.length >= count)
    }
    expect((await story()).slice(2)).toEqual(['1 board', '51 board masha', '101 board masha'])
  })

  test('beats faster for a service with a short LESSON_IDLE', async () => {
    const { platform, service } = await connect()
    service.idleSeconds = 30
    platform.lesson(IDS).join(ANNA)
    await platform.flush()
    pass(10)
    await waitFor('a heartbeat', () => service.reports[1])
    expect(Date.parse(service.reports[1]!.at) - START).toBe(10_000)
  })

  test('is forgotten an hour after it empties, and one that is still held goes on working', async () => {
    const { platform, story } = await connect()
    const held = platform.lesson({ ...IDS, mode: 'full' })
    expect(platform.lesson(IDS)).toBe(held)
    pass(3601)
    await waitFor('the lesson to be forgotten', () => platform.lesson(IDS) !== held)
    platform.lesson(IDS).join(ANNA)
    held.join(MASHA)
    expect(await story()).toEqual(['3601 board anna masha'])
  })

  test("takes people as a platform's database has them, and sends nothing else of theirs", async () => {
    const { platform, service } = await connect()
    const lesson = platform.lesson({ partnerId: 7, lessonId: 81, externalId: 0 })
    lesson.join({ id: 42, role: null, name: 'я'.repeat(2000), email: 'anna@school.example' } as never)
    await platform.flush()
    expect(service.reports).toMatchObject([{ partner_id: '7', lesson_id: '81', external_id: '0' }])
    expect(service.reports[0]!.people).toEqual([{ id: '42', role: '', name: 'я'.repeat(1024) }])
    expect(() => lesson.join({ role: 'student' } as never)).toThrow("A person's id must be")
    expect(() => lesson.setMode('video' as never)).toThrow("'full' or 'board'")
    expect(() => platform.lesson({ partnerId: 'north' } as never)).toThrow('lessonId must be')
  })

  test('of over 1,000 people is still counted', async () => {
    const { platform, service, codes } = await connect()
    for (let id = 0; id < 1005; id++) platform.lesson(IDS).join({ ...MASHA, id })
    await platform.flush()
    expect(service.reports.map(({ people }) => people.length)).toEqual([1000])
    expect(codes()).toEqual(['too_many_people'])
  })

  test('that the service refuses is named once, and stops no other', async () => {
    const { platform, service, errors, story } = await connect()
    const error = { status: 404, code: 'not_found', detail: 'There is no partner "gone".' }
    service.judge = ({ partner_id }) => (partner_id === 'gone' ? { error } : { applied: true, balance_seconds: 9 })
    const refused = platform.lesson({ ...IDS, partnerId: 'gone' })
    refused.join(MASHA)
    refused.end()
    platform.lesson(IDS).join(ANNA)
    expect(await story()).toEqual(['0 board anna'])
    expect(errors).toMatchObject([{ code: 'report_refused', message: expect.stringMatching(/lesson-1.*no partner/) }])
  })
})

describe('the clock', () => {
  test.each([-3600, 3600])('that is set by %i s in mid-lesson changes no stamp', async (step) => {
    const { platform, story } = await connect()
    platform.lesson(IDS).setPeople([ANNA, MASHA])
    pass(10)
    vi.setSystemTime(Date.now() + step * 1000)
    pass(10)
    platform.lesson(IDS).end()
    expect(await story()).toEqual(['0 board anna masha', '20 board'])
  })

  test("that is an hour ahead gives way to the service's, and no report is lost", async () => {
    const { platform, service, codes, story } = await connect()
    service.date = START + 20_000 - 3_600_000
    const error = { status: 422, code: 'invalid_request', errors: [{ field: 'at' }] }
    service.judge = ({ at }) => (Date.parse(at) > service.date! + 30_000 ? { error } : { applied: true })
    platform.lesson(IDS).setPeople([ANNA, MASHA])
    pass(20)
    platform.lesson(IDS).end()
    expect(await story()).toEqual(['-3600 board anna masha', '-3580 board'])
    expect(codes()).toEqual(['clock_skew'])
  })

  test('that is behind is corrected for new lessons, and open ones keep their length', async () => {
    const { platform, service, story } = await connect()
    service.date = START + 100_000
    platform.lesson(IDS).join(ANNA)
    await platform.flush()
    pass(2)
    platform.lesson(IDS).end()
    platform.lesson({ ...IDS, lessonId: 'lesson-2' }).join(MASHA)
    expect(await story()).toEqual(['0 board anna', '2 board', '102 board masha'])
  })
})

describe('the queue', () => {
  test.for<[string, Answer, string[]]>([
    ['a reset connection', 'reset', []],
    ["a proxy's 502", page(502), []],
    ['a 503', problem(503, 'unavailable'), []],
    ['a 429', problem(429, 'rate_limited'), []],
    ['a 401', problem(401, 'unauthorized'), ['retrying']],
    ["a proxy's 404", page(404), ['retrying']],
    ["a proxy's 400", page(400), ['retrying']],
    ['a redirect', { status: 302, headers: { location: '/sign-in' } }, ['retrying']],
    ["a proxy's 200", page(200), ['retrying']],
    ['an empty 200', { status: 200 }, ['retrying']],
  ])('keeps reports, their order and their stamps through %s', async ([, answer, warnings]) => {
    const { platform, service, codes, story } = await connect()
    service.fault = () => (service.calls.length <= 2 ? answer : undefined)
    const lesson = platform.lesson(IDS)
    lesson.join(ANNA)
    pass(1)
    lesson.join(MASHA)
    pass(1)
    lesson.end()
    expect(await story()).toEqual(['0 board anna', '1 board anna masha', '2 board'])
    expect(codes()).toEqual(warnings)
  })

  test('waits as long as Retry-After says', async () => {
    const { platform, service } = await connect()
    const times: number[] = []
    service.fault = () =>
      times.push(process.uptime()) === 1 ? problem(429, 'rate_limited', { 'retry-after': '1' }) : undefined
    await platform.publish(EVENT)
    expect(times[1]! - times[0]!).toBeGreaterThan(0.95)
  })

  test('says so when an outage lasts, and takes a new key with no restart', async () => {
    let key = 'old'
    const { platform, service, errors, story } = await connect({ apiKey: () => key })
    service.fault = (call) => (call.key === 'Bearer old' ? (pass(6), page(502)) : undefined)
    platform.lesson(IDS).join(ANNA)
    await waitFor('a warning', () => errors[0])
    expect(errors).toMatchObject([{ code: 'retrying', cause: { status: 502 } }])
    key = 'new'
    expect((await story())[0]).toBe('0 board anna')
  })

  test("batches over lessons, within 1,000 reports and a proxy's smaller limit", async () => {
    const { platform, service } = await connect()
    service.fault = ({ body }) => (Buffer.byteLength(body) > 300_000 ? page(413) : undefined)
    const lessonIds = Array.from({ length: 4000 }, (_, index) => `lesson-${index}`)
    for (const [index, lessonId] of lessonIds.entries()) {
      platform.lesson({ ...IDS, lessonId }).join({ ...ANNA, name: index < 1500 ? 'Анна' : 'я'.repeat(1000) })
    }
    await platform.flush()
    expect(service.reports.map(({ lesson_id }) => lesson_id)).toEqual(lessonIds)
    expect(Math.max(...service.calls.map(({ body }) => JSON.parse(body).reports.length))).toBe(1000)
    expect(Math.max(...service.calls.map(({ body }) => Buffer.byteLength(body)))).toBeLessThan(2 ** 20)
    expect(service.calls.length).toBeLessThan(40)
  })

  test('gives up only the one report that is too large by itself', async () => {
    const { platform, service, codes, story } = await connect()
    service.fault = ({ body }) => (body.length > 5000 ? problem(413, 'too_large') : undefined)
    platform.lesson({ ...IDS, lessonId: 'before' }).join(ANNA)
    platform.lesson(IDS).setPeople(Array.from({ length: 200 }, (_, id) => ({ ...MASHA, id })))
    platform.lesson({ ...IDS, lessonId: 'after' }).join(MASHA)
    expect(await story()).toEqual(['0 board anna', '0 board masha'])
    expect(codes()).toEqual(['report_refused'])
  })

  test('says loudly that it is full, and even then takes the report that stops the counting', async () => {
    const printed = vi.spyOn(console, 'error').mockImplementation(() => {})
    onTestFinished(() => printed.mockRestore())
    const { platform, story } = await connect({ maxQueued: 2, onError: undefined })
    const lesson = platform.lesson(IDS)
    for (const people of [[ANNA], [ANNA, MASHA], [ANNA, MASHA, { ...MASHA, id: 'lev' }], [ANNA], [ANNA, MASHA]]) {
      lesson.setPeople(people)
      pass(1)
    }
    expect(platform.stats().reports).toEqual({ waiting: 3, dropped: 2 })
    expect(printed.mock.calls).toMatchObject([[{ code: 'queue_overflow', message: expect.stringContaining('LOST') }]])
    expect(await story()).toEqual(['0 board anna', '1 board anna masha', '3 board anna'])

    const published = await Promise.allSettled([1, 2, 3].map(() => platform.publish(EVENT)))
    expect(published).toMatchObject([
      { status: 'fulfilled' },
      { status: 'fulfilled' },
      { reason: { code: 'queue_overflow' } },
    ])
  })
})

test('a balance that runs out calls back once, and again for a new lesson or after a top-up', async () => {
  const told: string[][] = []
  const { platform, service, codes } = await connect({
    async onBalanceExhausted({ partnerId, lessons }) {
      told.push([partnerId, ...lessons.map(({ lessonId }) => lessonId)])
      throw new Error('The callback has a bug.')
    },
  })
  let id = 0
  async function joinAt(left: number, ...lessonIds: string[]) {
    service.judge = ({ partner_id }) => ({ applied: true, balance_seconds: partner_id === 'north' ? left : null })
    for (const lessonId of lessonIds) platform.lesson({ ...IDS, lessonId }).join({ ...MASHA, id: id++ })
    platform.lesson({ partnerId: 'south', lessonId: 'z' }).join({ ...MASHA, id: id++ })
    await platform.flush()
  }
  await joinAt(5, 'a', 'b')
  await joinAt(0, 'b')
  await joinAt(0, 'a', 'b')
  expect(told).toEqual([['north', 'a', 'b']])
  await joinAt(0, 'c')
  await joinAt(60, 'a')
  await joinAt(0, 'a')
  expect(told.slice(1)).toEqual([
    ['north', 'c'],
    ['north', 'b', 'c', 'a'],
  ])
  await expect.poll(codes).toEqual(Array(3).fill('callback_failed'))

  // It opens again, whether or not the service has answered for its being empty.
  for (const answered of [true, false]) {
    platform.lesson({ ...IDS, lessonId: 'a' }).end()
    if (answered) await platform.flush()
    await joinAt(0, 'a')
  }
  expect(told.slice(3)).toEqual(Array(2).fill(['north', 'a']))
})

describe('publish', () => {
  test('repeats the same key and time after a lost answer', async () => {
    const { platform, service } = await connect()
    service.fault = () => (service.calls.length === 1 ? (pass(5), 'lost answer') : undefined)
    await platform.publish(EVENT)
    const [first, repeat] = service.events
    expect(first).toMatchObject({ idempotency_key: expect.any(String), created_at: new Date(START).toISOString() })
    expect(repeat).toEqual(first)
    await platform.publish(EVENT)
    expect(service.events[2]!.idempotency_key).not.toBe(first!.idempotency_key)
  })

  test("gives each refused event its own status and code, and not the batch's", async () => {
    const { platform, service } = await connect()
    const errors = ['not_found', 'session_overlaps'].map((code, index) => ({ index, code, field: 'a', detail: code }))
    const body = JSON.stringify({ status: 404, code: 'not_found', detail: '', errors })
    service.fault = () => ({ status: 404, headers: { 'content-type': 'application/problem+json' }, body })
    expect(await Promise.allSettled([platform.publish(EVENT), platform.publish(EVENT)])).toMatchObject([
      { reason: { status: 404, code: 'not_found' } },
      { reason: { status: 409, code: 'session_overlaps' } },
    ])
  })

  test('rejects with a key that never worked, and waits with one that did', async () => {
    const { platform, service, codes } = await connect()
    service.fault = () => (service.calls.length % 2 ? problem(401, 'unauthorized') : undefined)
    await expect(platform.publish(EVENT)).rejects.toMatchObject({ status: 401 })
    await platform.publish(EVENT)
    await platform.publish(EVENT)
    expect(service.calls).toHaveLength(4)
    expect(codes()).toEqual(['retrying'])
  })
})

describe('close', () => {
  test.each([
    [false, '7 board'],
    [true, '7 board anna masha'],
  ])('with handOver %s ends on "%s", and takes nothing more', async (handOver, last) => {
    const { platform, story, codes } = await connect()
    const lesson = platform.lesson(IDS)
    lesson.setPeople([ANNA, MASHA])
    pass(7)
    await platform.close({ handOver })
    pass(1)
    lesson.leave('anna')
    lesson.join(ANNA)
    await expect(platform.publish(EVENT)).rejects.toMatchObject({ code: 'closed' })
    expect(await story()).toEqual(['0 board anna masha', last])
    expect(codes()).toEqual(['closed'])
  })

  test('says what it could not send in its time', async () => {
    const { platform, service } = await connect()
    service.fault = () => page(502)
    platform.lesson(IDS).join(ANNA)
    const published = platform.publish(EVENT).catch((error: unknown) => error)
    await expect(platform.close({ timeoutMs: 50 })).rejects.toThrow('2 reports and 1 events')
    expect(await published).toMatchObject({ code: 'closed' })
  })
})
