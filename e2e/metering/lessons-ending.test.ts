import { describe, expect, test } from 'vitest'
import { topUpBalance } from '@/lib/metering/balance/top-up-balance'
import { endIdleLessons } from '@/lib/metering/lessons/end-idle-lessons'
import { eraseOldLessons } from '@/lib/metering/lessons/erase-old-lessons'
import { getSession } from '@/lib/metering/lessons/get-session'
import { recordHeartbeat } from '@/lib/metering/lessons/heartbeat'
import { db } from '@/lib/system/database'
import { ANNA, BOTH, eventsOf, MASHA, reporter } from '../support/lessons'
import { DAY, downUntil, jobAt, moment, reachableUntil, school, upUntil, withMovedClock } from '../support/moved-clock'
import { startService } from '../support/service'

describe('on a real database, with a clock that the test moves', () => {
  const pool = withMovedClock()

  test('the job leaves a lesson that was empty for 299 s, ends it at 300, and a later report goes to a new session', async () => {
    const { report, log } = await school()
    await report(BOTH)
    await upUntil(60)
    await report([])
    await jobAt(359.999)
    expect(await log()).toEqual(['lesson.started 0'])
    await jobAt(360)
    expect(await report(BOTH, 59)).toEqual({ applied: false, balance_seconds: 99_940 })
    expect(await report(BOTH, 359)).toEqual({ applied: true, balance_seconds: 99_940 })
    expect(await log()).toEqual(['lesson.started 0', 'lesson.ended 360', 'lesson.started 360'])
  })

  test("a lone lesson's held reports are charged in full after its end, with everyone's name on the timeline", async () => {
    const { caller, report, charged, sessions } = await school()
    await report(BOTH)
    await upUntil(60)
    await report(BOTH)
    await jobAt(420)
    await report([ANNA], 120)
    await report([], 180)
    await jobAt(720)
    expect(await charged()).toBe(120)
    const [resumed, first] = await sessions()
    expect([first!.charged_seconds, resumed!.started_at]).toEqual([60, first!.ended_at])
    expect(await getSession(caller.partnerId, resumed!.id)).toMatchObject({
      charged_seconds: 60,
      people: [ANNA, MASHA],
      stretches: [{ kind: 'counted', seconds: 60 }, { kind: 'alone' }],
    })
  })

  test('an external_id that comes with the second report finds the open session', async () => {
    const { report, sessions } = await school()
    await report(BOTH, 0)
    await report(BOTH, 1, 'l', 'algebra')
    await report(BOTH, 2, 'l', 'chess')
    expect(await sessions('algebra')).toMatchObject([{ external_id: 'algebra', status: 'counting' }])
  })

  describe('when lessons fall silent together', () => {
    const LESSONS = ['a', 'b', 'c']
    async function threeLessons() {
      const opened = await school()
      const reportAll = (at: number, people = BOTH) => Promise.all(LESSONS.map((id) => opened.report(people, at, id)))
      await reportAll(0)
      await upUntil(60)
      await reportAll(60)
      return { ...opened, reportAll }
    }

    test.each([
      ['kept and sent in order', 120, 540],
      ['dropped', 480, 120],
    ])('none is split, if the reports of seven minutes are %s', async (_, from, counted) => {
      const { reportAll, sessions } = await threeLessons()
      for (let at = 90; at <= 480; at += 30) await jobAt(at)
      for (let at = from; at <= 480; at += 60) {
        await reportAll(at)
        await endIdleLessons()
      }
      await jobAt(540)
      await reportAll(540, [])
      await jobAt(840)
      expect(await sessions()).toMatchObject(Array(3).fill({ status: 'ended', counted_seconds: counted }))
    })

    test('they end after twelve idle times and one more', async () => {
      const { log } = await threeLessons()
      await jobAt(60 + 13 * 300 - 1)
      expect(await log('lesson.ended')).toEqual([])
      await jobAt(60 + 13 * 300)
      expect(await log('lesson.ended')).toEqual(Array(3).fill('lesson.ended 360'))
    })

    test("they end on time if any other lesson's reports arrive", async () => {
      const { log } = await threeLessons()
      const other = await school()
      for (let at = 120; at <= 360; at += 60) {
        expect(await log('lesson.ended')).toEqual([])
        await upUntil(at)
        await other.report([])
        await endIdleLessons()
      }
      expect(await log('lesson.ended')).toHaveLength(3)
    })

    test('a teacher who waits alone counts as one of them, and a lesson that had just emptied is kept too', async () => {
      const { report, sessions } = await school()
      await Promise.all([report(BOTH, 0, 'emptied'), report([], 0, 'emptied')])
      await upUntil(180)
      await Promise.all([report(BOTH, 180, 'live'), report([ANNA], 180, 'waiting')])
      await jobAt(300)
      await jobAt(600)
      await report(BOTH, 200, 'emptied')
      expect(await sessions()).toMatchObject(Array(2).fill({ status: 'counting' }))
    })
  })

  test('a silent lesson that the job finds late is dated the same', async () => {
    const { caller, report, log, sessions } = await school()
    await report(BOTH)
    await upUntil(10)
    await report(BOTH)
    for (let at = 60; at <= 360; at += 60) {
      expect(await log('lesson.ended')).toEqual([])
      await jobAt(at)
    }
    expect(await log()).toEqual(['lesson.started 0', 'lesson.ended 310'])
    expect(await db().outage.count()).toBe(0)
    expect(await getSession(caller.partnerId, (await sessions())[0]!.id)).toMatchObject({ ended_by: 'silence' })
  })

  test('jobs and reports that race end each of 600 lessons once', async () => {
    const { report, log } = await school()
    const lessons = Array.from({ length: 600 }, (_, index) => `lesson-${index}`)
    await Promise.all(lessons.map((id) => report(BOTH, 0, id)))
    await reachableUntil(300)
    const late = lessons.slice(0, 50).map((id) => report([ANNA], 300, id))
    await Promise.all([endIdleLessons(), endIdleLessons(), endIdleLessons(), ...late])
    expect(await log('lesson.ended')).toEqual(Array(600).fill('lesson.ended 300'))
    expect(await db().lessonTimer.count()).toBe(0)
  })

  test('a whole backlog in one commit makes the same two sessions as it would have live', async () => {
    const { report, log, charged, sessions } = await school()
    await upUntil(DAY)
    const story = [
      [0, BOTH],
      [60, BOTH],
      [90, []],
      [390, BOTH],
      [400, [ANNA]],
    ] as const
    await Promise.all(story.map(([at, people]) => report([...people], at)))
    await jobAt(DAY + 299)
    expect(await log()).toEqual(['lesson.started 0', 'lesson.ended 390', 'lesson.started 390'])
    expect(await sessions()).toMatchObject([{ status: 'waiting', counted_seconds: 10 }, { counted_seconds: 90 }])
    expect(await charged()).toBe(100)
  })

  test.each([
    ['the heartbeat', () => recordHeartbeat().then(() => endIdleLessons())],
    ['the job', () => endIdleLessons()],
    ['a report', async () => {}],
  ])('after a six-minute outage the same session goes on, if %s comes first', async (_, first) => {
    const { caller, report, log, charged, sessions } = await school()
    await report(BOTH)
    await upUntil(60)
    await report(BOTH)
    downUntil(420)
    await first()
    await report(BOTH)
    await jobAt(480)
    await report([])
    await jobAt(780)
    expect(await log()).toEqual(['lesson.started 0', 'lesson.ended 780'])
    expect(await charged()).toBe(120)
    const { stretches } = await getSession(caller.partnerId, (await sessions())[0]!.id)
    expect(stretches.map(({ kind }) => kind)).toEqual(['counted', 'unreported', 'counted'])
  })

  test('after an outage the backlog has 5 minutes to arrive, and is charged in full', async () => {
    const { report, log, charged } = await school()
    await Promise.all([report(BOTH), report(BOTH, 0, 'abandoned')])
    await reachableUntil(290)
    downUntil(650)
    await jobAt(949)
    for (let at = 280; at <= 940; at += 60) await report(BOTH, at)
    expect([await log('lesson.ended'), await charged()]).toEqual([[], 940])
    await jobAt(950)
    expect(await log('lesson.ended')).toEqual(['lesson.ended 300'])
  })

  test('if its events cannot be stored, a report leaves no state and no charge', async () => {
    const { report, charged, sessions, log } = await school()
    await report(BOTH)
    await upUntil(60)
    const three = [...BOTH, { ...ANNA, id: 'third' }]
    await pool().query('ALTER TABLE events ADD CONSTRAINT refuse CHECK (false) NOT VALID')
    await expect(report(three)).rejects.toMatchObject({ cause: { constraint: 'refuse' } })
    await pool().query('ALTER TABLE events DROP CONSTRAINT refuse')
    expect([await charged(), await sessions()]).toMatchObject([0, [{ counted_seconds: 0 }]])
    await report(three)
    expect([await charged(), (await log('participant')).length]).toEqual([60, 3])
  })

  test('retention erases finished sessions with their names, and spares open ones and top-up keys', async () => {
    const { caller, report, sessions, log } = await school()
    await topUpBalance(caller, 60, 'invoice')
    await Promise.all(['a', 'b', 'c'].map((id) => report(BOTH, 0, id)))
    await reachableUntil(300)
    await endIdleLessons()
    await report([ANNA, { ...ANNA, id: 'guest' }], 300, 'open')
    await upUntil(400)
    expect(await eraseOldLessons(moment(300), 10)).toBe(0)
    expect([await eraseOldLessons(moment(400), 2), await eraseOldLessons(moment(400), 2)]).toEqual([2, 1])
    expect(await sessions()).toMatchObject([{ lesson_id: 'open' }])
    expect(JSON.stringify([await db().lesson.findMany(), await db().lessonMark.findMany()])).not.toContain('Маша')

    const joins = (await log('participant')).length
    await report([ANNA], 400, 'a')
    expect(await log('participant')).toHaveLength(joins)

    await upUntil(DAY)
    expect(await eraseOldLessons(moment(DAY), 10)).toBe(3)
    expect([await db().lesson.count(), await db().ledgerEntry.count({ where: { kind: 'top_up' } })]).toEqual([1, 1])
  })
})

describe.each(['postgres', 'embedded'] as const)('the running service on %s', (database) => {
  test('a kill in mid-lesson loses nothing, and after the restart the job ends the same session', async () => {
    const start = Math.floor(Date.now() / 1000) * 1000 - 240_000
    const first = await startService({ database })
    const { id } = await first.addPartner()
    await first.platform.put(`/platform/partners/${id}/balance`, { seconds: 7200 })
    const before = reporter(first.platform, id, 'lesson-1', start - 300_000)
    await before(0, BOTH)
    await before(60, BOTH)
    const unanswered = before(120, BOTH).catch(() => {})
    await first.stop('SIGKILL')
    await unanswered

    const service = await startService({ database, env: first.env })
    const { api } = await service.addPartner(id)
    const after = reporter(service.platform, id, 'lesson-1', start - 300_000)
    await after(120, BOTH)
    await after(150, [])
    await after(449, [])
    await expect
      .poll(() => eventsOf(api, 'lesson.ended'), { timeout: 80_000 })
      .toMatchObject([{ data: { minutes: 3 } }])
    expect(await eventsOf(api)).toHaveLength(4)
    expect((await api.get('/balance')).balance_seconds).toBe(7050)
    await service.remove()
  }, 240_000)
})
