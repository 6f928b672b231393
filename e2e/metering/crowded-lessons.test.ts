import fc from 'fast-check'
import { expect, test } from 'vitest'
import { reportPresenceBatch } from '@/lib/metering/lessons/report-presence'
import { db } from '@/lib/system/database'
import { BOTH } from '../support/lessons'
import { jobAt, moment, school, upUntil, withMovedClock } from '../support/moved-clock'

const pool = withMovedClock()

const SIX_HOURS = 21_600
/** Every tenth id is longer than an index entry may be. */
const person = (number) => ({
  id: number % 10 ? `u-${number}` : `${number}-${'я'.repeat(1000)}`,
  role: 'student',
  name: String(number),
})
const range = (from, count) => Array.from({ length: count }, (_, index) => person(from + index))
const stateOf = async () => (await db().lesson.findFirstOrThrow()).state

async function joinsOf({ caller: { partnerId } }) {
  const rows = await db().event.findMany({ where: { partnerId, type: 'participant.joined' }, orderBy: { id: 'asc' } })
  return rows.map(({ body }) => JSON.parse(body).data.name)
}

test('however many pass through, and however reports share commits, each is announced once in 6 hours', async () => {
  const gap = fc.oneof({ weight: 12, arbitrary: fc.nat(400) }, fc.constantFrom(SIX_HOURS / 2, SIX_HOURS - 1, SIX_HOURS))
  const move = fc.record({ gap, who: fc.uniqueArray(fc.nat(59), { maxLength: 12 }), sends: fc.boolean() })
  for (const moves of fc.sample(fc.array(move, { minLength: 40, maxLength: 40 }), { seed: 23, numRuns: 5 })) {
    const own = await school()
    const [expected, lastJoined, waiting] = [[], new Map(), []]
    let [at, room, mostArchived] = [-100 * SIX_HOURS, [], 0]
    async function send() {
      await reportPresenceBatch(waiting.splice(0))
      const archived = await db().lessonAnnouncement.count({ where: { lesson: { partnerId: own.caller.partnerId } } })
      mostArchived = Math.max(mostArchived, archived)
    }
    for (const { gap, who, sends } of moves) {
      at += gap
      if (gap >= 300) room = []
      for (const number of who) {
        if (room.includes(number) || at - lastJoined.get(number) < SIX_HOURS) continue
        lastJoined.set(number, at)
        expected.push(String(number))
      }
      room = who
      const lesson = { partner_id: own.caller.partnerId, lesson_id: 'l', external_id: null, mode: 'board' }
      waiting.push({ ...lesson, people: who.map(person), at: moment(at) })
      if (sends) await send()
    }
    await send()
    expect(await joinsOf(own)).toEqual(expected)
    expect(mostArchived).not.toBe(0)
  }
})

test('a state holds few of those who have left, and their expired announcements are erased', async () => {
  const { report } = await school()
  for (let group = 0; group < 5; group++) await report(range(100 * group, 100), group - 2 * SIX_HOURS)
  await report(BOTH, 5 - 2 * SIX_HOURS)
  expect([(await stateOf()).announced.length, await db().lessonAnnouncement.count()]).toEqual([2, 500])

  await report(range(1000, 20), -10)
  await report([], -5)
  expect(await db().lessonAnnouncement.count()).toBe(20)
})

test("a crowd's ids are erased once they have expired, though the room is never crowded again", async () => {
  const { report } = await school()
  await report(range(100, 30), -2 * SIX_HOURS)
  await report([], 5 - 2 * SIX_HOURS)
  await report(BOTH, 4 - SIX_HOURS)
  expect(await db().lessonAnnouncement.count()).toBe(30)
  await report(BOTH, 5 - SIX_HOURS)
  expect([await db().lessonAnnouncement.count(), (await stateOf()).archivedAt]).toEqual([0, undefined])
})

test('a state from before that table is trimmed by its next report, and forgets nobody', async () => {
  const own = await school()
  await own.report(BOTH)
  const announced = JSON.stringify(range(100, 500).map(({ id }) => [id, moment(0).getTime()]))
  await pool().query(`UPDATE lessons SET state = jsonb_set(state, '{announced}', (state -> 'announced') || $1)`, [
    announced,
  ])

  await own.report(BOTH, 10)
  expect((await stateOf()).announced).toHaveLength(2)
  await own.report([person(100), person(599), person(600)], 20)
  expect(await joinsOf(own)).toEqual(['Анна', 'Маша', '600'])
})

test('most heartbeats leave the timer alone, and the lesson still ends on time', async () => {
  const { report, log } = await school()
  const timers = new Set()
  for (let at = 0; at <= 660; at += 60) {
    await upUntil(at)
    await report(BOTH)
    timers.add((await db().lessonTimer.findFirstOrThrow()).quietSince.getTime())
  }
  expect(timers.size).toBe(4)

  await jobAt(959.9)
  expect(await log()).toEqual(['lesson.started 0'])
  expect((await db().lessonTimer.findFirstOrThrow()).quietSince).toEqual(moment(660))
  await jobAt(960)
  expect(await log()).toEqual(['lesson.started 0', 'lesson.ended 960'])
})

test('a replay that shows an empty lesson to be quiet for longer brings its end forward', async () => {
  const { report, log } = await school()
  await report(BOTH, -900)
  await report([], -890)
  await report([], -730)
  await jobAt(140)
  expect(await log()).toEqual(['lesson.started -900', 'lesson.ended -590'])
})

test('lessons whose timers are early still show a shared silence', async () => {
  const { report, log } = await school()
  for (const at of [0, 60, 120, 179]) {
    await upUntil(at)
    for (const lesson of ['a', 'b']) await report(BOTH, at, lesson)
  }
  await jobAt(900)
  expect(await log()).toEqual(['lesson.started 0', 'lesson.started 0'])
})

test("a batch that is split between lanes answers in its own order, and keeps each partner's", async () => {
  const schools = await Promise.all(Array.from({ length: 12 }, () => school(1000)))
  const reports = Array.from({ length: 600 }, (_, place) => ({
    partner_id: schools[place % 12].caller.partnerId,
    lesson_id: 'l',
    external_id: null,
    mode: 'board',
    people: BOTH,
    at: moment(Math.floor(place / 12) * (1 + (place % 12)) - 1000),
  }))
  expect(await reportPresenceBatch(reports)).toEqual(
    reports.map(({ at }) => ({ applied: true, balance_seconds: (moment(0) - at) / 1000 })),
  )
})
