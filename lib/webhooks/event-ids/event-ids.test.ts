import type pg from 'pg'
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'
import { addCaller, startRuntime } from '@/e2e/support/runtime'
import { transaction } from '@/lib/system/database'
import { acceptEvents } from '../events/accept-events'
import { issuedIds } from './issued-ids'
import { watchEventIds } from './jobs'
import { measureEventIds } from './measure-event-ids'
import { raiseEventIds, readLastEventId } from './raise-event-ids'

const [HOUR, DAY] = [3600, 86_400]
let opened: Awaited<ReturnType<typeof startRuntime>>
let pool: pg.Pool
let partnerIds: string[]

beforeAll(async () => {
  opened = await startRuntime()
  pool = opened.pool
  partnerIds = await Promise.all([1, 2, 3, 4].map(async () => (await addCaller()).partnerId))
})
afterAll(() => opened.close())

/** An installation that has drawn these many ids in these many seconds, and was last in service this long ago. */
async function become({ lastId = 1000, drawn = 0, served = 0, ago = 0 }) {
  issuedIds().highest = 0
  await pool.query(`DELETE FROM events; SELECT setval('events_id_seq', ${lastId})`)
  await pool.query(
    `UPDATE event_id_watch SET seen_id = $1, drawn = $2, served_seconds = $3, seen_at = now() - make_interval(secs => $4)`,
    [lastId, drawn, served, ago],
  )
}
beforeEach(() => become({}))

async function draw(partnerId = partnerIds[0]!) {
  const draft = { partnerId, type: 'webhook.test', data: { message: 'hi' } } as const
  const [verdict] = await transaction((tx) => acceptEvents(tx, [[draft]]))
  return verdict!.events[0]!.id
}

/** The test itself takes a while, which adds to the gap. */
function expectSkip(id: number, seconds: number, perSecond: number) {
  expect(id - 1000).toBeGreaterThan(seconds * perSecond * 0.99)
  expect(id - 1000).toBeLessThan((seconds + 60) * perSecond * 1.01)
}

test.each([
  ['a quiet installation', { drawn: 7 * DAY, served: 7 * DAY }, DAY, 100],
  ['a busy one', { drawn: 50 * 7 * DAY, served: 7 * DAY }, DAY, 500],
  ['a new one, after a load test', { drawn: 30_000, served: 30 }, 7 * DAY, 100],
  ['a new and busy one', { drawn: 200 * 2 * HOUR, served: 2 * HOUR }, DAY, 2000],
])('after a gap, %s skips before its first draw, and once', async (_, history, ago, perSecond) => {
  await become({ ...history, ago })
  const ids = (await Promise.all(partnerIds.map(draw))).sort((a, b) => a - b)
  expectSkip(ids[0]!, ago, perSecond)
  expect(ids).toEqual([0, 1, 2, 3].map((more) => ids[0]! + more))
})

test('time in service costs no ids, and neither does a clock that is set back', async () => {
  await become({ ago: 11 })
  await watchEventIds()
  expect(await draw()).toBe(1001)
  await become({ ago: -DAY })
  await watchEventIds()
  expect(await draw()).toBe(1001)
})

test('the usual rate is learnt from draws, and not from a raise or from one that was rolled back', async () => {
  const undone = transaction(async (tx) => {
    await raiseEventIds(tx, 900_000_000)
    throw new Error('undone')
  })
  await expect(undone).rejects.toThrow('undone')
  expect(await readLastEventId()).toBe(1000)
  expect(await transaction((tx) => raiseEventIds(tx, 500_000_000))).toBe(500_000_000)
  expect(await transaction((tx) => raiseEventIds(tx, 7))).toBe(500_000_000)
  expect([await draw(), await draw()]).toEqual([500_000_001, 500_000_002])
  await watchEventIds()
  expect((await pool.query('SELECT drawn FROM event_id_watch')).rows).toEqual([{ drawn: 2 }])
})

test('raises just ahead of concurrent draws never hand out an id again', async () => {
  const drawing = partnerIds.map(async (partnerId) => {
    const ids: number[] = []
    while (ids.length < 40) ids.push(await draw(partnerId))
    return ids
  })
  for (let round = 0; round < 20; round++) {
    const figure = (await readLastEventId()) + 2
    await transaction((tx) => raiseEventIds(tx, figure))
    expect(await readLastEventId()).toBeGreaterThanOrEqual(figure)
  }
  expect(new Set((await Promise.all(drawing)).flat()).size).toBe(160)
})

test('a database that is behind what this instance has issued was restored', async () => {
  const lost = await draw()
  await pool.query(`DELETE FROM events; SELECT setval('events_id_seq', 1000)`)
  expect(await draw()).toBeGreaterThan(lost + 1_000_000)
})

test('past 32 bits a gap skips to the microseconds, and never back to them', async () => {
  await become({ lastId: 2 ** 31, ago: HOUR })
  expect(Math.abs((await draw()) / 1000 - Date.now())).toBeLessThan(60_000)
  const ahead = (Date.now() + DAY * 1000) * 1000
  await become({ lastId: ahead, ago: HOUR })
  expect(await draw()).toBe(ahead + 1)
})

test('the warning begins half way to 32 bits, and ends a month after them', async () => {
  async function warningAt(figure: number) {
    await transaction((tx) => raiseEventIds(tx, figure))
    return (await measureEventIds()).warning
  }
  expect([await warningAt(2 ** 30 - 1), await warningAt(2 ** 30), await warningAt(2 ** 31)]).toEqual([
    null,
    'near',
    'past',
  ])
  await pool.query(`UPDATE event_id_watch SET small_at = now() - interval '31 days'`)
  expect(await warningAt(0)).toBeNull()
})
