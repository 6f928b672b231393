import { describe, expect, test } from 'vitest'
import type { LessonMode } from '@/lib/contract/lessons'
import { applyReport } from './apply-report'
import { drawTimeline } from './draw-timeline'
import { endSession } from './end-session'
import { endingCutoff, mergeOutages, quietSince, type Outage } from './lesson-clock'
import { formatSecond, type LessonState, type Mark, type Step, type TimedEvent } from './lesson-state'
import { sharedSilence } from './shared-silence'

const START = Date.UTC(2027, 0, 11, 9)
const HOUR = 3600
const DAY = 24 * HOUR
const time = (seconds: number) => START + Math.round(seconds * 1000)

/** One lesson, with times in seconds from its start. People are the letters of a string. */
function lesson(...downtimes: [from: number, to: number][]) {
  const outages: Outage[] = downtimes.map(([from, to]) => ({ from: time(from), to: time(to) }))
  const clockAt = (now: number) => ({
    now: time(now),
    idleMs: 300_000,
    outages: outages.filter(({ from }) => from < time(now)),
  })
  const seen = { state: null as LessonState | null, events: [] as TimedEvent[], marks: [] as Mark[], charged: 0 }
  const keep = (step: Step) => {
    seen.state = step.state
    seen.events.push(...step.events)
    seen.marks.push(...step.marks)
    seen.charged += step.chargedSeconds
  }
  return {
    seen,
    report(
      at: number,
      who: string,
      { arrives = at, mode = 'board' as LessonMode, externalId = 'algebra' as string | null } = {},
    ) {
      const people = [...who].map((id, tab) => ({ id, role: `tab ${tab}`, name: id.toUpperCase() }))
      const step = applyReport(seen.state, { lessonId: 'l', externalId, mode, people, at: time(at) }, clockAt(arrives))
      if (step) keep(step)
      return step !== null
    },
    /** Runs the ending job, and says whether it ended the session. */
    job(now: number) {
      const cutoff = endingCutoff(clockAt(now))
      if (cutoff === null || !seen.state?.session || quietSince(seen.state) > cutoff) return false
      keep(endSession(seen.state, clockAt(now)))
      return true
    },
    log: () => seen.events.map(({ type, createdAt }) => `${type.split('.')[1]} ${(createdAt - START) / 1000}`),
    ends: () => seen.events.filter((event) => event.type === 'lesson.ended').map(({ data }) => data),
    joins: () => seen.events.filter((event) => event.type === 'participant.joined').map(({ data }) => data),
  }
}

describe('reports', () => {
  test('one older than the newest is ignored, even within the same second', () => {
    const { report, seen } = lesson()
    report(10.5, 'ab')
    const before = structuredClone(seen)
    expect([report(9, 'c'), report(10.4, '')]).toEqual([false, false])
    expect(seen).toEqual(before)
  })

  test('of two with the same `at`, the later to arrive holds', () => {
    const { report, seen } = lesson()
    report(0, 'ab')
    expect(report(0, 'a')).toBe(true)
    report(60, 'a')
    expect(seen.charged).toBe(0)
  })

  test('a retry changes nothing, and does not put off the end', () => {
    const { report, job, seen } = lesson()
    report(0, 'ab')
    const before = structuredClone(seen)
    expect(report(0, 'ab', { arrives: 200 })).toBe(true)
    expect(seen).toEqual(before)
    expect(job(300)).toBe(true)
  })

  test('a lost report is healed by the next', () => {
    const { report, log, seen } = lesson()
    report(0, 'ab')
    report(120, 'abc')
    expect(log().at(-1)).toBe('joined 120')
    expect(seen.charged).toBe(120)
  })

  test('two tabs are one person', () => {
    const { report, joins, log, seen } = lesson()
    report(0, 'aa')
    report(60, 'aaa')
    expect(log()).toEqual(['joined 0'])
    expect(joins()).toMatchObject([{ role: 'tab 0' }])
    expect(seen.charged).toBe(0)
  })

  test('time is counted between whole seconds, so fractions neither add up nor get lost', () => {
    const { report, seen, log } = lesson()
    for (const at of [0.9, 1.3, 1.7, 2.1, 60.1]) report(at, 'ab')
    expect(seen.charged).toBe(60)
    expect(log().at(-1)).toBe('started 0')
  })
})

describe('participant.joined', () => {
  test("several come in the report's order, before lesson.started", () => {
    const { report, joins, log } = lesson()
    report(5, 'cab')
    expect(joins().map(({ name }) => name)).toEqual(['C', 'A', 'B'])
    expect(log()).toEqual(['joined 5', 'joined 5', 'joined 5', 'started 5'])
  })

  test.each([
    [6 * HOUR - 1, 1],
    [6 * HOUR, 2],
  ])('coming back after %i s makes %i in all', (back, count) => {
    const { report, joins } = lesson()
    report(0, 'a')
    report(60, '')
    report(back, 'a')
    expect(joins()).toHaveLength(count)
  })

  test('the 6 hours run from the last event, not from the last return', () => {
    const { report, log } = lesson()
    for (const hour of [0, 5, 7, 12]) {
      report(hour * HOUR, 'a')
      report(hour * HOUR + 1, '')
    }
    expect(log()).toEqual(['joined 0', `joined ${7 * HOUR}`])
  })

  test('someone who stays for 7 hours joins once', () => {
    const { report, log } = lesson()
    for (let at = 0; at <= 7 * HOUR; at += 60) report(at, 'a')
    expect(log()).toEqual(['joined 0'])
  })

  test('someone who vanished without a last report joins again the next day', () => {
    const { report, log } = lesson()
    report(0, 'a')
    report(DAY, 'a')
    expect(log()).toEqual(['joined 0', `joined ${DAY}`])
  })
})

describe('sessions', () => {
  test('a teacher alone makes no lesson event and costs nothing', () => {
    const { report, job, log, seen } = lesson()
    for (const at of [0, 60, 120]) report(at, 'a')
    report(180, '')
    expect(job(HOUR)).toBe(false)
    expect(log()).toEqual(['joined 0'])
    expect(seen.charged).toBe(0)
  })

  test('only time with two or more counts, and the session ends when the last one leaves', () => {
    const { report, job, ends, log } = lesson()
    report(0, 'a')
    report(30, 'ab')
    report(90, 'a', { externalId: 'renamed' })
    report(200, 'abc')
    report(260, 'c')
    report(400, '', { externalId: 'renamed' })
    job(700)
    expect(ends()).toEqual([
      {
        lesson_id: 'l',
        external_id: 'algebra',
        started_at: '2027-01-11T09:00:30+00:00',
        ended_at: '2027-01-11T09:06:40+00:00',
        minutes: 2,
        mode: 'board',
      },
    ])
    expect(log().at(-1)).toBe('ended 700')
  })

  test('one person keeps a session open for as long as they stay', () => {
    const { report, job } = lesson()
    report(0, 'ab')
    for (let at = 60; at <= HOUR; at += 60) {
      report(at, 'a')
      expect(job(at + 59)).toBe(false)
    }
  })

  test.each([
    [0, 0],
    [1, 1],
    [60, 1],
    [61, 2],
  ])('%i s are %i minutes', (seconds, minutes) => {
    const { report, job, ends } = lesson()
    report(0, 'ab')
    report(seconds, '')
    job(HOUR)
    expect(ends()).toMatchObject([{ minutes }])
  })

  test.each([
    ['one counted second', 'ab', 61, 'full'],
    ['no time at all', 'ab', 60, 'board'],
    ['a teacher alone', 'a', 90, 'board'],
  ])('with video for %s, the mode is right', (_, who, until, mode) => {
    const { report, job, ends } = lesson()
    report(0, 'ab')
    report(60, who, { mode: 'full' })
    report(until, 'ab')
    report(120, '', { mode: 'full' })
    job(HOUR)
    expect(ends()).toMatchObject([{ mode }])
  })

  test('coming back after 299 s empty keeps the session', () => {
    const { report, job, log } = lesson()
    report(0, 'ab')
    report(60, '')
    expect(job(359.999)).toBe(false)
    report(359, 'a')
    expect(job(400)).toBe(false)
    expect(log()).toEqual(['joined 0', 'joined 0', 'started 0'])
  })

  test.each([true, false])('after 300 s empty, a second session counts from zero (job first: %s)', (jobFirst) => {
    const { report, job, log, ends } = lesson()
    report(0, 'ab', { mode: 'full' })
    report(200, '')
    if (jobFirst) expect(job(500)).toBe(true)
    report(500, 'ab', { externalId: 'second' })
    report(530, '')
    job(830)
    expect(log().slice(2)).toEqual(['started 0', 'ended 500', 'started 500', 'ended 830'])
    expect(ends()).toMatchObject([
      { minutes: 4, mode: 'full', external_id: 'algebra' },
      { minutes: 1, mode: 'board', external_id: 'second', started_at: formatSecond(time(500)) },
    ])
  })

  test('empty reports do not put off the end', () => {
    const { report, job, log } = lesson()
    report(0, 'ab')
    for (const at of [60, 120, 180, 240, 300]) report(at, '')
    expect([job(359), job(360)]).toEqual([false, true])
    expect(log().at(-1)).toBe('ended 360')
  })

  test('a silence of 299 s is charged', () => {
    const { report, seen, ends } = lesson()
    report(0, 'ab')
    report(299, 'ab')
    expect([seen.charged, ends()]).toEqual([299, []])
  })

  test('a silence of 300 s is not: everyone left at the last report', () => {
    const { report, seen, ends, log } = lesson()
    report(0, 'ab')
    report(60, 'ab')
    report(360, 'ab')
    expect(seen.charged).toBe(60)
    expect(ends()).toMatchObject([{ ended_at: formatSecond(time(60)), minutes: 1 }])
    expect(log().slice(2)).toEqual(['started 0', 'ended 360', 'started 360'])
  })
})

describe("a lesson's own clock", () => {
  test('a backlog of late reports counts in full, with the job running between them', () => {
    const { report, job, ends } = lesson()
    for (let minute = 0; minute <= 45; minute++) {
      report(minute * 60, minute < 45 ? 'ab' : '', { arrives: DAY + minute })
      expect(job(DAY + minute + 0.5)).toBe(false)
    }
    expect([job(DAY + 45 + 299), job(DAY + 45 + 300)]).toEqual([false, true])
    expect(ends()).toMatchObject([{ minutes: 45, ended_at: formatSecond(time(2700)) }])
  })

  test('it runs on from the newest report, so empty time already reported is not waited again', () => {
    const { report, job } = lesson()
    report(0, 'ab', { arrives: DAY })
    report(60, '', { arrives: DAY })
    report(300, '', { arrives: DAY })
    expect([job(DAY + 59), job(DAY + 60)]).toEqual([false, true])
  })
})

describe('a report that comes after the end', () => {
  const stretchesOf = (marks: Mark[], until: number) =>
    drawTimeline(marks, time(until)).stretches.map(({ kind, seconds }) => `${kind} ${seconds}`)

  test('goes to a new session, which starts where counting resumes and is dated after that end', () => {
    const { report, job, log, seen, ends } = lesson()
    report(0, 'ab')
    report(60, 'ab', { mode: 'full' })
    job(360)
    expect([59, 60, 120].map((at) => report(at, 'ab', { arrives: 361, mode: at > 60 ? 'board' : 'full' }))).toEqual([
      false,
      false,
      true,
    ])
    report(150, 'c', { arrives: 361 })
    job(HOUR)
    expect(log().slice(2)).toEqual(['started 0', 'ended 360', 'started 360', 'joined 360', 'ended 450'])
    expect(seen.charged).toBe(150)
    expect(ends()).toMatchObject([
      { started_at: formatSecond(time(0)), ended_at: formatSecond(time(60)), minutes: 1, mode: 'board' },
      { started_at: formatSecond(time(60)), ended_at: formatSecond(time(150)), minutes: 2, mode: 'full' },
    ])
  })

  test('never shares a started_at, and loses no second to that', () => {
    const { report, job, seen, ends } = lesson()
    report(0, 'ab')
    job(300)
    seen.marks = []
    expect(report(0.5, 'abc', { arrives: 301 })).toBe(true)
    report(61, '', { arrives: 301, externalId: null })
    job(HOUR)
    expect(ends()).toMatchObject([
      { started_at: formatSecond(time(0)), minutes: 0 },
      { started_at: formatSecond(time(1)), ended_at: formatSecond(time(61)), minutes: 2, external_id: 'algebra' },
    ])
    expect([seen.charged, stretchesOf(seen.marks, 61)]).toEqual([61, ['counted 61']])
  })

  test('starts no session while there is nothing to count', () => {
    const { report, job, log } = lesson()
    report(0, 'ab')
    report(60, '')
    job(360)
    expect([report(100, 'a', { arrives: 361 }), report(120, '', { arrives: 361 })]).toEqual([true, true])
    report(200, 'ab', { arrives: 361 })
    expect(log().slice(2)).toEqual(['started 0', 'ended 360', 'started 360'])
  })

  test('does not charge a silence of 5 minutes', () => {
    const { report, job, seen } = lesson()
    report(0, 'ab')
    job(300)
    report(300, 'ab')
    expect(seen).toMatchObject({ charged: 0, state: { session: { startedAt: time(300) } } })
  })
})

describe('external_id', () => {
  test('a session keeps the first that it is given, however late', () => {
    const { report, job, ends } = lesson()
    for (const [at, externalId] of [null, null, 'late', null, 'other'].entries()) report(at, 'ab', { externalId })
    job(HOUR)
    expect(ends()).toMatchObject([{ external_id: 'late' }])
  })
})

describe('a silence of all lessons', () => {
  const outage = (quietSince: number[], now: number, idle = 300) => {
    const found = sharedSilence(time(0), quietSince.map(time), time(now), idle * 1000)
    return found && [found.from, found.to].map((moment) => (moment - START) / 1000)
  }

  test('is no outage for one lesson, nor between reports that come once a minute', () => {
    expect([outage([0], 1000), outage([-60, 0], 89)]).toEqual([null, null])
  })

  test('is one from the last report on, for up to twelve idle times', () => {
    expect([outage([-60, 0], 90), outage([-60, 0], DAY)]).toEqual([
      [0, 90],
      [0, HOUR],
    ])
  })

  test('with a short idle time, is one by the moment at which a lesson would end', () => {
    expect([outage([-2, 0], 2.999, 5), outage([-2, 0], 3, 5)]).toEqual([null, [0, 3]])
  })

  test('counts once where the service was down as well', () => {
    const [silence, down, later] = [
      { from: 0, to: 50 },
      { from: 10, to: 40 },
      { from: 60, to: 70 },
    ]
    expect(mergeOutages([later, down, silence])).toEqual([silence, later])
  })
})

describe('an outage of ours', () => {
  test('six minutes of it do not split a session, and what nobody reported is not charged', () => {
    const { report, job, log, seen } = lesson([70, 430])
    report(0, 'ab')
    report(60, 'ab')
    expect(job(431)).toBe(false)
    report(480, 'ab')
    report(540, '')
    job(840)
    expect(log().slice(2)).toEqual(['started 0', 'ended 840'])
    expect(seen.charged).toBe(120)
    expect(drawTimeline(seen.marks, time(540)).stretches).toMatchObject([
      { kind: 'counted', seconds: 60 },
      { kind: 'unreported', seconds: 420 },
      { kind: 'counted', seconds: 60 },
    ])
  })

  test('reports kept through it and sent afterwards are charged in full', () => {
    const { report, seen, ends } = lesson([70, 430])
    report(0, 'ab')
    for (let at = 60; at <= 480; at += 60) report(at, 'ab', { arrives: at < 70 ? at : 490 })
    expect([seen.charged, ends()]).toEqual([480, []])
  })

  test('one retried report, and then a jump to the present, is still one session', () => {
    const { report, ends } = lesson([10, 500])
    report(60, 'ab', { arrives: 505 })
    report(510, 'ab')
    expect(ends()).toEqual([])
  })

  test('someone may have come back to an empty lesson during it', () => {
    const { report, ends } = lesson([70, 430])
    report(0, 'ab')
    report(60, '')
    report(440, 'a')
    expect(ends()).toEqual([])
  })

  test('a lesson that is reported empty before and after it has ended', () => {
    const { report, log } = lesson([70, 430])
    report(0, 'ab')
    report(60, '')
    report(440, '')
    expect(log().at(-1)).toBe('ended 360')
  })

  test.each([
    [659, 0],
    [660, 1],
  ])('the silence around it still counts: a report at %i s finds %i ends', (at, count) => {
    const { report, ends } = lesson([70, 430])
    report(0, 'ab')
    report(at, 'ab')
    expect(ends()).toHaveLength(count)
  })

  test.each([
    ['in the backlog just after it', 0, 2000, 2010],
    ['a day later, with a break across its end', 0, 300, DAY],
    ['just after a restart that fell in its break', 200, 210, 420],
  ])('it does not join two sessions that are replayed %s', (_, from, to, arrives) => {
    const { report, log } = lesson([from, to])
    report(10, 'ab', { arrives })
    report(100, '', { arrives })
    report(400, 'ab', { arrives })
    expect(log().slice(2)).toEqual(['started 10', 'ended 400', 'started 400'])
  })

  test('after a long one the job ends nothing for the idle time', () => {
    const { report, job, log } = lesson([299, 420])
    report(0, 'ab')
    expect([job(420), job(719), job(720)]).toEqual([false, false, true])
    expect(log().at(-1)).toBe('ended 300')
  })

  test('a restart puts off an end by its own length', () => {
    const { report, job } = lesson([100, 110], [200, 205])
    report(0, 'ab')
    expect([job(314), job(315)]).toEqual([false, true])
  })

  test('a restart just before an end leaves time for the reports it held up', () => {
    const { report, job } = lesson([299, 359])
    report(0, 'ab')
    expect([job(418), job(419)]).toEqual([false, true])
  })
})
