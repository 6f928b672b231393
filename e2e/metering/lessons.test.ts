import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { ANNA, BOTH, eventsOf, MASHA, presencePath, reporter } from '../support/lessons'
import { startReceiver, verifiesWithStripe } from '../support/receiver'
import { startService, type Service } from '../support/service'

const START = Date.UTC(2020, 0, 13, 9)
const spelled = (time: string) => `2020-01-13T${time}+00:00`

let service: Service
beforeAll(async () => void (service = await startService()))
afterAll(() => service.remove())

async function school(seconds?: number) {
  const partner = await service.addPartner()
  const balancePath = `/platform/partners/${partner.id}/balance`
  if (seconds !== undefined) await service.platform.put(balancePath, { seconds })
  return {
    ...partner,
    balancePath,
    lesson: (lessonId = 'lesson-1') => reporter(service.platform, partner.id, lessonId, START),
    left: async () => (await partner.api.get('/balance')).balance_seconds,
    types: async () => (await eventsOf(partner.api)).map(({ type }) => type),
    topUp: (seconds: number, idempotency_key: string) =>
      service.platform.call('POST', `${balancePath}/top-ups`, { seconds, idempotency_key }),
  }
}

describe('presence', () => {
  test("the guide's 45-minute lesson reaches the school signed, and its timeline explains it", async () => {
    const { api, lesson, left } = await school(7200)
    const receiver = await startReceiver()
    const { secret } = await api.put('/webhook', { url: receiver.url })
    const report = lesson()
    await report(-120, [ANNA])
    for (let second = 0; second < 2400; second += 60) await report(second, BOTH)
    await report(2400, [ANNA])
    await report(2580, BOTH)
    await report(2850, [])
    expect((await api.get('/lesson-sessions')).data).toMatchObject([{ status: 'waiting', counted_seconds: 2670 }])
    await report(3150, [])

    await expect.poll(() => receiver.requests.length).toBe(4)
    await receiver.close()
    expect(receiver.requests.every((request) => verifiesWithStripe(request, secret))).toBe(true)
    const bodies = receiver.requests.toSorted((a, b) => a.event.id - b.event.id).map(({ body }) => `${body}`)
    const ids = '"lesson_id":"lesson-1","external_id":"algebra-9/week-4"'
    const started = `"started_at":"${spelled('09:00:00')}"`
    expect(bodies.map((body) => body.replace(/^\{"id":\d+,/, ''))).toEqual([
      `"type":"participant.joined","created_at":"${spelled('08:58:00')}","data":{${ids},"role":"teacher","name":"Анна"}}`,
      `"type":"participant.joined","created_at":"${spelled('09:00:00')}","data":{${ids},"role":"student","name":"Маша"}}`,
      `"type":"lesson.started","created_at":"${spelled('09:00:00')}","data":{${ids},${started},"ended_at":null,"minutes":0}}`,
      `"type":"lesson.ended","created_at":"${spelled('09:52:30')}","data":{${ids},${started},"ended_at":"${spelled('09:47:30')}","minutes":45,"mode":"full"}}`,
    ])
    expect(await left()).toBe(7200 - 2670)

    const [{ id }] = (await api.get('/lesson-sessions')).data
    expect(await api.get(`/lesson-sessions/${id}`)).toMatchObject({
      status: 'ended',
      minutes: 45,
      ended_by: 'leaving',
      people: [
        { name: 'Анна', visits: [{ seconds: 2850 }] },
        { name: 'Маша', visits: [{ seconds: 2400 }, { from: spelled('09:43:00'), seconds: 270 }] },
      ],
      stretches: [
        { kind: 'counted', seconds: 2400 },
        { kind: 'alone', seconds: 180 },
        { kind: 'counted', seconds: 270 },
      ],
    })
  })

  test('`at` is now by default, and an older report is not applied', async () => {
    const { api, lesson } = await school()
    const before = Math.floor(Date.now() / 1000) * 1000
    expect(await lesson()(0, [ANNA], { at: undefined })).toBe(true)
    expect(await lesson()(0, BOTH)).toBe(false)
    const [event, ...others] = await eventsOf(api)
    expect(Date.parse(event!.created_at)).toBeGreaterThanOrEqual(before)
    expect(others).toEqual([])
  })

  test('ten racing copies of each report make its events and its charge once', async () => {
    const { lesson, left, types } = await school(7200)
    for (const second of [0, 60]) await Promise.all(Array.from({ length: 10 }, () => lesson()(second, BOTH)))
    expect(await types()).toEqual(['participant.joined', 'participant.joined', 'lesson.started'])
    expect(await left()).toBe(7140)
  })

  test('two partners with the same lesson_id share nothing', async () => {
    const [north, south] = [await school(7200), await school(7200)]
    await north.lesson()(0, BOTH)
    await north.lesson()(60, BOTH)
    expect(await south.lesson()(0, [ANNA])).toBe(true)
    expect([await south.types(), await south.left()]).toEqual([['participant.joined'], 7200])
    const [{ id }] = (await north.api.get('/lesson-sessions')).data
    expect((await south.api.call('GET', `/lesson-sessions/${id}`)).status).toBe(404)
    expect((await south.api.get('/lesson-sessions')).data).toEqual([])
  })

  test('any text is an id or a name, up to the limits', async () => {
    const { api, lesson } = await school()
    const long = Array.from({ length: 1024 }, (_, index) => String.fromCodePoint(0x4e00 + index * 17)).join('')
    const odd = [
      { id: '__proto__', role: '', name: 'a\u0000b\ud83d' },
      { id: long, role: "'\\", name: 'Ёжик 👩‍🏫\u2028' },
    ]
    for (const lessonId of [long, 'курс 7/урок?3%#']) await lesson(lessonId)(0, odd, { external_id: long })
    const joins = await eventsOf(api, 'participant.joined')
    expect(joins.map(({ data }) => data)).toMatchObject([
      { lesson_id: long, name: 'a\uFFFDb\uFFFD' },
      { role: "'\\", name: 'Ёжик 👩‍🏫\u2028' },
      { lesson_id: 'курс 7/урок?3%#' },
      {},
    ])
    expect((await api.get(`/lesson-sessions?q=${encodeURIComponent(long)}`)).data).toHaveLength(2)

    const crowd = Array.from({ length: 1000 }, (_, index) => ({ ...MASHA, id: `pupil-${index}` }))
    expect(await lesson('lecture')(0, crowd)).toBe(true)
    expect(await eventsOf(api, 'lesson.started')).toHaveLength(3)
  })

  test.each([
    ['mode', { mode: 'audio' }],
    ['people', { people: undefined }],
    ['people[1].id', { people: [ANNA, { ...MASHA, id: '' }] }],
    ['people[0].name', { people: [{ ...ANNA, name: 'я'.repeat(1025) }] }],
    ['people', { people: Array.from({ length: 1001 }, () => ANNA) }],
    ['external_id', { external_id: 7 }],
    ['at', { at: '2020-01-13T09:01:00' }],
    ['at', { at: new Date(Date.now() + 3_600_000) }],
    ['minutes', { minutes: 45 }],
  ])('a report with a bad %s is 422 and changes nothing', async (field, fault) => {
    const { id, api, lesson, left } = await school(7200)
    await lesson()(0, BOTH)
    const everything = async () => [await eventsOf(api), await api.get('/lesson-sessions'), await left()]
    const before = await everything()
    const report = { external_id: null, mode: 'full', people: [{ ...ANNA, id: 'new' }], at: spelled('09:01:00') }
    const answer = await service.platform.call('PUT', presencePath(id, 'lesson-1'), { ...report, ...fault })
    expect([answer.status, answer.body.detail]).toEqual([422, expect.stringContaining(field)])
    expect(await everything()).toEqual(before)
    expect(await lesson()(1, BOTH)).toBe(true)
  })

  test('a published end is 422 if it lies before its start, and 409 if reports have counted its time', async () => {
    const { id, lesson } = await school()
    const publish = (started_at: string, ended_at: string) => {
      const data = { lesson_id: 'lesson-1', external_id: null, started_at, ended_at, minutes: 1, mode: 'full' }
      return service.platform.call('POST', '/platform/events', { partner_id: id, type: 'lesson.ended', data })
    }
    const badEnd = { status: 422, body: { errors: [{ field: 'data.ended_at' }] } }
    expect(await publish(spelled('09:00:00'), '2020-01-13T11:59:59+03:00')).toMatchObject(badEnd)
    expect(await publish(spelled('09:00:00'), 'yesterday')).toMatchObject(badEnd)
    expect((await publish('2020-01-13T11:00:00+03:00', spelled('08:00:00'))).status).toBe(202)
    for (const second of [0, 60]) await lesson()(second, BOTH)
    const overlapping = await publish(spelled('09:00:59'), spelled('09:45:00'))
    expect(overlapping).toMatchObject({ status: 409, body: { code: 'session_overlaps' } })
  })

  test('a clock that is a little ahead is accepted', async () => {
    expect(await (await school()).lesson()(0, [ANNA], { at: new Date(Date.now() + 30_000) })).toBe(true)
  })

  test("an unknown partner's report is 404, and fails no other in its commit", async () => {
    const { id } = await school()
    const report = { external_id: null, mode: 'board', people: BOTH }
    const answers = await Promise.all(
      [id, 'nobody', id, 'nobody'].map((partner, n) =>
        service.platform.call('PUT', presencePath(partner, `${n}`), report),
      ),
    )
    expect(answers.map(({ status }) => status)).toEqual([200, 404, 200, 404])
  })

  test("a partner's key cannot report or change its balance", async () => {
    const { id, api, balancePath } = await school()
    const answers = [
      await api.call('PUT', presencePath(id, 'l'), { external_id: null, mode: 'board', people: [] }),
      await api.call('PUT', balancePath, { seconds: 1 }),
      await api.call('POST', `${balancePath}/top-ups`, { seconds: 1, idempotency_key: 'k' }),
      await api.call('POST', `${balancePath}/adjustments`, { seconds: 1, idempotency_key: 'k', reason: 'Why not' }),
    ]
    expect(answers.map(({ status }) => status)).toEqual([401, 401, 401, 401])
  })

  test('sessions are listed newest first, in pages, and found by a part of either id in any case', async () => {
    const { api, lesson } = await school()
    const names = ['Алгебра_9', 'algebra.9', 'chess (50%)', null, 'x']
    for (const [index, external_id] of names.entries()) await lesson(`L-${index}`)(index >> 1, BOTH, { external_id })
    const first = await api.get('/lesson-sessions?limit=2')
    const rest = await api.get(`/lesson-sessions?limit=3&cursor=${first.next_cursor}`)
    const listed: { lesson_id: string }[] = [...first.data, ...rest.data]
    expect(listed.map(({ lesson_id }) => Number(lesson_id.slice(2)) >> 1)).toEqual([2, 1, 1, 0, 0])
    expect([new Set(listed.map(({ lesson_id }) => lesson_id)).size, rest.next_cursor]).toEqual([5, null])
    // The second of these lies before any time that PostgreSQL can hold.
    const statusAt = async (second: number) =>
      (await api.call('GET', `/lesson-sessions?cursor=${second}.${'0'.repeat(32)}`)).status
    expect(await Promise.all([-99_999_999_999, -961_390_513_326, 999_999_999_999].map(statusAt))).toEqual([
      200, 422, 200,
    ])

    for (const [q, found] of [
      [' аЛГЕБРА ', 0],
      ['_', 0],
      ['.', 1],
      ['(50%', 2],
      ['l-3', 3],
    ] as const) {
      const { data } = await api.get(`/lesson-sessions?q=${encodeURIComponent(q)}`)
      expect(data).toMatchObject([{ lesson_id: `L-${found}` }])
    }
  })

  test('a partner that is erased and made again starts with no lessons and no balance', async () => {
    const { id, lesson, topUp } = await school(7200)
    await lesson()(60, BOTH)
    await topUp(60, 'k')
    await service.platform.delete(`/platform/partners/${id}`)
    const { api } = await service.addPartner(id)
    expect((await api.get('/lesson-sessions')).data).toEqual([])
    expect((await api.get('/balance')).balance_seconds).toBeNull()
    expect(await lesson()(0, BOTH)).toBe(true)
  })
})

describe('the balance', () => {
  test('a partner is unmetered until it is set, and cannot be topped up', async () => {
    const { api, lesson, topUp, types, balancePath } = await school()
    await lesson()(0, BOTH)
    await lesson()(60, BOTH)
    expect(await topUp(60, 'k')).toMatchObject({ status: 409, body: { code: 'balance_unmetered' } })
    expect(await api.get('/balance')).toEqual({ balance_seconds: null, balance_minutes: null, open_session_seconds: 0 })
    expect(await types()).not.toContain('balance.low')

    await service.platform.put(balancePath, { seconds: 7200 })
    expect((await topUp(119, 'k')).body).toEqual({
      balance_seconds: 7319,
      balance_minutes: 121,
      open_session_seconds: 0,
    })
  })

  test('3600 s left is not low and 3599 is, dated when we changed it and not by the report', async () => {
    const { api, lesson } = await school(3660)
    const before = Math.floor(Date.now() / 1000) * 1000
    await lesson()(0, BOTH)
    await lesson()(60, BOTH)
    expect(await eventsOf(api, 'balance.low')).toEqual([])
    await lesson()(61, BOTH)
    await lesson()(62, BOTH)
    const lows = await eventsOf(api, 'balance.low')
    expect(lows).toMatchObject([{ data: { balance_seconds: 3599, balance_minutes: 59 } }])
    expect(Date.parse(lows[0]!.created_at)).toBeGreaterThanOrEqual(before)
  })

  test('it stops at 0 and keeps no debt, while the lesson is still counted', async () => {
    const { api, lesson, left, topUp } = await school(30)
    for (const second of [0, 60, 120]) await lesson()(second, BOTH)
    expect(await left()).toBe(0)
    await topUp(100, 'k')
    await lesson()(180, BOTH)
    expect(await left()).toBe(40)
    await lesson()(240, BOTH)
    expect(await eventsOf(api, 'balance.exhausted')).toHaveLength(2)
    expect((await api.get('/lesson-sessions')).data).toMatchObject([{ status: 'counting', minutes: 4 }])
  })

  test('setting it fires at every crossing: past both, both in order', async () => {
    const { types, balancePath } = await school()
    for (const seconds of [0, 0, 3600, 3599, 10]) await service.platform.put(balancePath, { seconds })
    expect(await types()).toEqual(['balance.low', 'balance.exhausted', 'balance.low'])
  })

  test('a published event never changes it', async () => {
    const { id, left } = await school(7200)
    const times = { started_at: spelled('09:00:00'), ended_at: spelled('09:45:00') }
    const events = [
      { type: 'lesson.ended', data: { lesson_id: 'l', external_id: null, ...times, minutes: 45, mode: 'full' } },
      { type: 'balance.exhausted', data: { balance_seconds: 0, balance_minutes: 0 } },
    ]
    await service.platform.post('/platform/events/batch', { events: events.map((one) => ({ ...one, partner_id: id })) })
    expect(await left()).toBe(7200)
  })

  test('a repeated top-up adds once, and its key with another amount is 409', async () => {
    const { api, left, topUp } = await school(7200)
    const answers = await Promise.all(Array.from({ length: 10 }, () => topUp(600, 'invoice-1')))
    expect(answers.map(({ status, body }) => [status, body.balance_seconds])).toEqual(Array(10).fill([200, 7800]))
    expect(await topUp(601, 'invoice-1')).toMatchObject({ status: 409, body: { code: 'idempotency_conflict' } })
    expect(await left()).toBe(7800)
    expect((await api.get('/audit-log?limit=2')).data).toMatchObject([
      { action: 'balance.topped_up', target: '600' },
      { action: 'balance.set', target: '7200' },
    ])
    expect((await (await school(7200)).topUp(601, 'invoice-1')).status).toBe(200)
  })

  test.each([-1, 1.5, '60', null, 1e13])('%j seconds are 422', async (seconds) => {
    const { left, topUp, balancePath } = await school(7200)
    const answers = [await service.platform.call('PUT', balancePath, { seconds }), await topUp(seconds as number, 'k')]
    expect(answers).toMatchObject(Array(2).fill({ status: 422, body: { detail: expect.stringContaining('seconds') } }))
    expect(await left()).toBe(7200)
  })

  test('a session is refunded with a reason, once, and up to what it was charged', async () => {
    const { api, lesson, balancePath } = await school(7200)
    for (const [second, people] of [
      [0, BOTH],
      [90, []],
      [390, []],
    ] as const)
      await lesson()(second, [...people])
    const [{ id }] = (await api.get('/lesson-sessions')).data
    const refund = { seconds: 90, reason: ' Не было звука ', idempotency_key: 'ticket-7', session_id: id }
    const adjust = (more = {}) => service.platform.call('POST', `${balancePath}/adjustments`, { ...refund, ...more })

    for (const [field, value] of [
      ['seconds', 0],
      ['seconds', 1.5],
      ['reason', ' '],
      ['reason', undefined],
      ['idempotency_key', ''],
    ]) {
      expect(await adjust({ [field!]: value })).toMatchObject({ status: 422, body: { errors: [{ field }] } })
    }
    expect(await adjust({ session_id: 'nothing' })).toMatchObject({
      status: 404,
      body: { errors: [{ field: 'session_id' }] },
    })
    expect(await adjust({ seconds: 91 })).toMatchObject({ status: 409, body: { code: 'refund_too_large' } })
    expect(await adjust({ seconds: -7111 })).toMatchObject({ status: 409, body: { code: 'balance_too_low' } })
    const balance = { balance_seconds: 7200, balance_minutes: 120, open_session_seconds: 0 }
    expect([(await adjust()).body, (await adjust()).body]).toEqual([balance, balance])
    expect(await api.get(`/lesson-sessions/${id}`)).toMatchObject({ charged_seconds: 90, refunded_seconds: 90 })
    expect((await api.get('/audit-log?limit=2')).data).toMatchObject([
      { action: 'balance.adjusted', target: '90' },
      { action: 'balance.set' },
    ])

    await service.platform.post(`${balancePath}/top-ups`, { seconds: 1, idempotency_key: 'k', reason: 'January' })
    await service.platform.put(balancePath, { seconds: 1, reason: 'New plan' })
    const { data } = await api.get('/ledger?limit=3')
    expect(data).toMatchObject([{ reason: 'New plan' }, { reason: 'January' }, { reason: 'Не было звука' }])
  })

  test('ten lessons that race through two instances lose no second, and cross each line once', async () => {
    const other = await startService({ env: { DATABASE_URL: service.env.DATABASE_URL } })
    const { id, api, left, topUp } = await school(3600)
    const play = (minutes: number[]) =>
      Promise.all(
        Array.from({ length: 10 }, async (_, lesson) => {
          for (const minute of minutes) {
            const { platform } = (lesson + minute) % 2 ? service : other
            await reporter(platform, id, `lesson-${lesson}`, START)(minute * 60, BOTH)
          }
        }),
      )
    await play([0, 1])
    await Promise.all([play([2, 3, 4, 5]), ...['a', 'b', 'c'].map((key) => topUp(7, key))])
    expect(await left()).toBe(3600 - 3000 + 21)
    await play([6, 7, 8])
    await other.remove()
    expect(await eventsOf(api, 'balance.low')).toMatchObject([{ data: { balance_seconds: 3540 } }])
    expect(await eventsOf(api, 'balance.exhausted')).toHaveLength(1)
  })
})
