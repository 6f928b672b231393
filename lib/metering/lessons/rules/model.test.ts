import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { Stretch } from '@/lib/contract/lessons'
import { afterCharge, balanceEvents, type SecondsLeft } from '@/lib/metering/balance/balance-rules'
import { applyReport } from './apply-report'
import { drawTimeline } from './draw-timeline'
import { endSession } from './end-session'
import { endingCutoff, quietSince, type Clock, type Outage } from './lesson-clock'
import type { LessonState, Mark, Report, Session, Step, TimedEvent } from './lesson-state'

const START = Date.UTC(2027, 0, 11, 9) / 1000
const IDLE = 300
const SIX_HOURS = 21_600
const options = { seed: 20270111, numRuns: 400 }

/** Reports in order, with gaps that crowd around the edges. Some gaps hold an outage of ours. */
function stories(outageShare: number) {
  const gap = fc.oneof(
    { weight: 12, arbitrary: fc.integer({ min: 0, max: 130 }) },
    { weight: 8, arbitrary: fc.constantFrom(0, 1, 60, 150, 299, 300, 301) },
    { weight: 3, arbitrary: fc.integer({ min: 300, max: 900 }) },
    { weight: 1, arbitrary: fc.constantFrom(SIX_HOURS - 300, SIX_HOURS - 1, SIX_HOURS) },
  )
  const move = fc.record({
    gap,
    who: fc.array(fc.constantFrom('a', 'b', 'c', 'd'), { maxLength: 4 }),
    mode: fc.constantFrom('board', 'board', 'full'),
    externalId: fc.constantFrom('x', 'y', null),
    down: fc.integer({ min: 0, max: 99 }),
    upFor: fc.constantFrom(2, 60, 299, 300),
  })
  return fc.array(move, { minLength: 1, maxLength: 30, size: 'max' }).map((moves) => {
    const outages: Outage[] = []
    let second = START
    const reports = moves.map(({ gap, who, mode, externalId, down, upFor }, index): Report => {
      if (index && down < outageShare && gap > upFor) {
        outages.push({ from: (second + 1) * 1000, to: (second + 1 + gap - upFor) * 1000 })
      }
      second += gap
      const people = who.map((id, tab) => ({ id, role: `tab ${tab}`, name: id }))
      return { lessonId: 'l', externalId, mode, people, at: second * 1000 }
    })
    return { reports, outages }
  })
}

/** The published rules, lived through one second at a time. It shares no code with ours. */
function liveThrough(reports: Report[], outages: Outage[]) {
  const iso = (second: number) => new Date(second * 1000).toISOString().replace('.000Z', '+00:00')
  const events: object[] = []
  const counted: number[] = []
  const lastJoined = new Map<string, number>()
  let room: string[] = []
  let video = false
  let session: { externalId: string | null; start: number; seconds: number; video: boolean } | null = null
  let lastSeen = 0
  let unconfirmed: number[] = []
  let sinceReport = 0
  let downSinceReport = 0
  let next = 0

  for (let second = START; next < reports.length || session; second++) {
    const endIfIdle = (excused: number) => {
      if (second - lastSeen - excused < IDLE) return
      if (room.length) room = []
      if (!session) return
      const { externalId, start, seconds, video } = session
      const times = { started_at: iso(start), ended_at: iso(lastSeen) }
      const bill = { minutes: Math.floor((seconds + 59) / 60), mode: video ? 'full' : 'board' }
      const data = { lesson_id: 'l', external_id: externalId, ...times, ...bill }
      events.push({ type: 'lesson.ended', createdAt: (lastSeen + IDLE) * 1000, data })
      session = null
    }
    endIfIdle(downSinceReport)

    for (; reports[next]?.at === second * 1000; next++) {
      const { people, mode, externalId } = reports[next]!
      const lesson = { lesson_id: 'l', external_id: externalId }
      if (!room.length && !people.length) endIfIdle(0)
      if (session && sinceReport < IDLE) {
        counted.push(...unconfirmed)
        session.seconds += unconfirmed.length
        if (video && unconfirmed.length) session.video = true
      }
      if (session) session.externalId ??= externalId
      const nowIn: string[] = []
      for (const { id, role, name } of people) {
        if (nowIn.includes(id)) continue
        nowIn.push(id)
        if (room.includes(id) || second < (lastJoined.get(id) ?? -Infinity) + SIX_HOURS) continue
        lastJoined.set(id, second)
        events.push({ type: 'participant.joined', createdAt: second * 1000, data: { ...lesson, role, name } })
      }
      if (!session && nowIn.length > 1) {
        session = { externalId, start: second, seconds: 0, video: false }
        const data = { ...lesson, started_at: iso(second), ended_at: null, minutes: 0 }
        events.push({ type: 'lesson.started', createdAt: second * 1000, data })
      }
      if (room.length || nowIn.length) lastSeen = second
      room = nowIn
      video = mode === 'full'
      unconfirmed = []
      sinceReport = downSinceReport = 0
    }

    sinceReport++
    if (room.length > 1) unconfirmed.push(second)
    for (const { from, to } of outages) if (from <= second * 1000 && second * 1000 < to) downSinceReport++
  }
  return { events, counted }
}

/** Feeds the rules, with the ending job run just before each report and long after the last. */
function play(arrivals: { report: Report; now: number }[], outages: Outage[] = [], withJob = true) {
  const seen = { state: null as LessonState | null, events: [] as TimedEvent[], charges: [] as number[] }
  const sessions: { session: Session; marks: Mark[] }[] = []
  let marks: Mark[] = []
  const keep = (step: Step | null) => {
    if (!step) return
    if (step.ended) {
      sessions.push({ session: step.ended, marks })
      marks = []
    }
    marks.push(...step.marks)
    seen.state = step.state
    seen.events.push(...step.events)
    if (step.chargedSeconds) seen.charges.push(step.chargedSeconds)
  }
  const clockAt = (now: number): Clock => ({ now, idleMs: IDLE * 1000, outages: outages.filter((o) => o.from < now) })
  const runJob = (clock: Clock) => {
    const cutoff = endingCutoff(clock)
    if (cutoff !== null && seen.state?.session && quietSince(seen.state) <= cutoff) keep(endSession(seen.state, clock))
  }
  for (const { report, now } of arrivals) {
    if (withJob) runJob(clockAt(now))
    keep(applyReport(seen.state, report, clockAt(now)))
  }
  runJob(clockAt(arrivals.at(-1)!.now + 86_400_000))
  return { events: seen.events, charges: seen.charges, sessions }
}

const live = (reports: Report[]) => reports.map((report) => ({ report, now: report.at }))
const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0)

/** Each second that the timelines show as counted. */
const countedIn = (timelines: Stretch[][]) =>
  timelines
    .flat()
    .filter(({ kind }) => kind === 'counted')
    .flatMap(({ from, seconds }) => Array.from({ length: seconds }, (_, i) => Date.parse(from) / 1000 + i))

test.each([
  ['no outages', 0],
  ['outages', 40],
])('with %s, the events and the seconds charged are those of the second-by-second model', (_, share) => {
  let [ends, unreported] = [0, 0]
  fc.assert(
    fc.property(stories(share), fc.boolean(), ({ reports, outages }, withJob) => {
      const model = liveThrough(reports, outages)
      const { events, charges, sessions } = play(live(reports), outages, withJob)
      expect(events).toEqual(model.events)
      expect(sum(charges)).toBe(model.counted.length)

      const timelines = sessions.map(({ session, marks }) => drawTimeline(marks, session.occupiedUntil).stretches)
      expect(countedIn(timelines).join()).toBe(model.counted.join())
      expect(timelines.map((stretches) => sum(stretches.map(({ seconds }) => seconds * 1000)))).toEqual(
        sessions.map(({ session }) => session.occupiedUntil - session.startedAt),
      )
      ends += sessions.length
      unreported += timelines.flat().filter(({ kind }) => kind === 'unreported').length
    }),
    options,
  )
  // The stories must reach the cases that they are meant to.
  expect(ends).toBeGreaterThan(options.numRuns)
  expect(unreported > 50).toBe(share > 0)
})

test('a report sent twice, or an older one sent again, changes nothing', () => {
  fc.assert(
    fc.property(stories(20), fc.infiniteStream(fc.nat()), ({ reports, outages }, picks) => {
      const noisy = live(reports).flatMap((arrival) => {
        const older = reports.filter(({ at }) => at < arrival.report.at)
        const stale = older[(picks.next().value as number) % older.length]
        return [arrival, arrival, ...(stale ? [{ report: stale, now: arrival.now }] : [])]
      })
      expect(play(noisy, outages)).toEqual(play(live(reports), outages))
    }),
    options,
  )
})

test('an old lesson replayed in order gives the same events, whatever outages lay in its time', () => {
  fc.assert(
    fc.property(stories(40), ({ reports, outages }) => {
      const nextWeek = reports.at(-1)!.at + 7 * 86_400_000
      const replay = reports.map((report, index) => ({ report, now: nextWeek + index * 20 }))
      expect(play(replay, outages)).toEqual(play(live(reports)))
    }),
    options,
  )
})

test('however late and out of order reports arrive, starts and ends alternate and the bills add up', () => {
  const delays = fc.infiniteStream(fc.oneof(fc.nat(2000), fc.nat(700_000)))
  fc.assert(
    fc.property(stories(20), delays, ({ reports, outages }, delay) => {
      const arrivals = reports
        .map((report) => ({ report, now: report.at + (delay.next().value as number) }))
        .sort((a, b) => a.now - b.now)
      const { events, charges, sessions } = play(arrivals, outages)

      const ofLesson = events.filter((event) => event.type === 'lesson.started' || event.type === 'lesson.ended')
      expect(ofLesson.map(({ type }) => type)).toEqual(sessions.flatMap(() => ['lesson.started', 'lesson.ended']))
      const times = ofLesson.map(({ createdAt }) => createdAt)
      expect(times).toEqual(times.toSorted((a, b) => a - b))
      expect(new Set(ofLesson.map(({ data }) => data.started_at)).size).toBe(sessions.length)
      expect(sum(charges)).toBe(sum(sessions.map(({ session }) => session.countedSeconds)))
    }),
    options,
  )
})

test('however long reports are held up, in order and with the job between them, the same seconds are counted', () => {
  const holdUp = fc.oneof(fc.nat(2000), fc.constantFrom(299_999, 300_000), fc.nat(1_000_000), fc.nat(86_400_000))
  const noise = fc.infiniteStream(fc.record({ delay: holdUp, fraction: fc.nat(999), isRetried: fc.boolean() }))
  let [resumed, moved] = [0, 0]
  fc.assert(
    fc.property(stories(20), noise, (story, stream) => {
      let [at, now] = [0, 0]
      const arrivals = story.reports.flatMap((report) => {
        const { delay, fraction, isRetried } = stream.next().value
        at = Math.max(at, report.at + fraction)
        const send = (after: number) => ({ report: { ...report, at }, now: (now = Math.max(now, at) + after) })
        return isRetried ? [send(delay), send(delay)] : [send(delay)]
      })
      const { events, charges, sessions } = play(arrivals, story.outages)

      const { counted } = liveThrough(story.reports, story.outages)
      expect(sum(charges)).toBe(counted.length)
      const timelines = sessions.map(({ session, marks }) => drawTimeline(marks, session.occupiedUntil).stretches)
      expect(countedIn(timelines).join()).toBe(counted.join())
      expect(timelines.map((one) => countedIn([one]).length)).toEqual(sessions.map((one) => one.session.countedSeconds))

      const times = events.map(({ createdAt }) => createdAt)
      expect(times).toEqual(times.toSorted((a, b) => a - b))
      for (const [index, { session, marks }] of sessions.entries()) {
        const earlier = sessions[index - 1]?.session
        expect(session.occupiedUntil).toBeGreaterThanOrEqual(session.startedAt)
        if (!earlier) continue
        expect(session.startedAt).toBeGreaterThanOrEqual(Math.max(earlier.startedAt + 1000, earlier.occupiedUntil))
        if (marks[0]!.at === earlier.occupiedUntil) resumed++
        if (marks[0]!.at < session.startedAt) moved++
      }
    }),
    options,
  )
  expect([resumed > 300, moved > 100]).toEqual([true, true])
})

test('the balance falls as if each counted second came off by itself', () => {
  const balances = fc.option(fc.oneof(fc.nat(900), fc.integer({ min: 3600, max: 4200 })))
  fc.assert(
    fc.property(stories(0), balances, ({ reports }, initial) => {
      let expected = initial
      const crossings: string[] = []
      for (let second = liveThrough(reports, []).counted.length; second > 0 && expected; second--) {
        expected--
        if (expected === 3599) crossings.push('balance.low')
        if (expected === 0) crossings.push('balance.exhausted')
      }

      let left: SecondsLeft = initial
      const fired = play(live(reports)).charges.flatMap((seconds) => {
        const before = left
        left = afterCharge(before, seconds)
        return balanceEvents(before, left).map(({ type }) => type)
      })
      expect([left, fired]).toEqual([expected, crossings])
    }),
    options,
  )
})
