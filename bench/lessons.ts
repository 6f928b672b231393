import { setTimeout as sleep } from 'node:timers/promises'
import { BOTH } from '@/e2e/support/lessons'
import { query } from '@/e2e/support/postgres'
import { startRuntime } from '@/e2e/support/runtime'
import { endIdleLessons } from '@/lib/metering/lessons/end-idle-lessons'
import type { Person } from '@/sdk/node/src'
import { median, now, percentile, report, whole } from './figures'
import { CALLERS, inParallel, timed } from './in-parallel'
import { measureLedgerCost } from './ledger-cost'
import { idsOf, withRig, type Rig } from './start-rig'

const LIVE = 10_000
const FINISHED = 20_000
const ENDED_AT_ONCE = 500

/** Copies finished lessons, with their sessions, timelines and ledger entries, under new keys. */
const COPY_FINISHED = `
  WITH copy AS MATERIALIZED (
    SELECT session.*, md5(random()::text) AS new_key, md5(random()::text) AS new_id
    FROM (SELECT * FROM lesson_sessions WHERE closed_at IS NOT NULL LIMIT 100) session, generate_series(1, $1::int / 100)
  ), lesson AS (
    INSERT INTO lessons SELECT new_key, copy.partner_id, state, resting_since FROM copy JOIN lessons ON key = lesson_key
  ), session AS (
    INSERT INTO lesson_sessions SELECT new_id, new_key, partner_id, lesson_id, external_id, started_at, ended_at,
      counted_seconds, had_video, closed_at FROM copy
  ), entry AS (
    -- Their ids are negative, so the service's own entries go on from where they were.
    INSERT INTO ledger_entries SELECT (jsonb_populate_record(entry, changes)).* FROM (
      SELECT entry, jsonb_build_object('id', -$1::int - row_number() OVER (), 'session_id', new_id, 'lesson_key', new_key) AS changes
      FROM copy JOIN ledger_entries entry ON session_id = copy.id) copied
  )
  INSERT INTO lesson_marks SELECT new_id, number, mark FROM copy JOIN lesson_marks ON session_id = id`

async function openSchools(rig: Rig) {
  const partners = idsOf(await rig.addPartners(100))
  for (const id of partners) await rig.platform.balance.set(id, { seconds: 1e9 })
  let booked = LIVE

  const send = (lesson: number, people: Person[], at = Date.now()) =>
    rig.platform.presence.report({
      partner_id: partners[lesson % partners.length]!,
      lesson_id: `lesson-${lesson}`,
      external_id: `algebra-9/week-${lesson}`,
      mode: 'full',
      people,
      at: new Date(at),
    })

  return {
    reportLive: (lesson: number) => send(lesson, BOTH),
    /** Reports a second for a change in every live lesson at once, which the platform's client stamps and batches. */
    async changeEveryLesson() {
      const lessons = Array.from({ length: LIVE }, (_, lesson) =>
        rig.platform.lesson({ partnerId: partners[lesson % partners.length]!, lessonId: `lesson-${lesson}` }),
      )
      const tookMs = await timed(() => {
        for (const lesson of lessons) lesson.setPeople(BOTH)
        return rig.platform.flush()
      })
      await rig.platform.close({ handOver: true })
      return (LIVE / tookMs) * 1000
    },
    /** One more lesson, which everyone left this long ago. */
    async addEmptyLesson(seconds: number) {
      const [lesson, at] = [booked++, Date.now()]
      await send(lesson, BOTH, at - (seconds + 60) * 1000)
      await send(lesson, [], at - seconds * 1000)
      await send(lesson, [], at)
    },
  }
}

type Schools = Awaited<ReturnType<typeof openSchools>>

/** A minute as it goes in production: every live lesson reports once, by the clock, while others come to their end. */
async function holdOneMinute({ reportLive, addEmptyLesson }: Schools) {
  const calls: Promise<number>[] = []
  const endings: Promise<void>[] = []
  const start = now()
  for (let lesson = 0; lesson < LIVE; lesson++) {
    const early = start + (lesson / LIVE) * 60_000 - now()
    if (early > 0) await sleep(early)
    calls.push(timed(() => reportLive(lesson)))
    if (lesson % 40 === 0 && lesson < LIVE * 0.9) endings.push(addEmptyLesson(297))
  }
  await Promise.all(endings)
  return Promise.all(calls)
}

async function measure(schools: Schools, url: string) {
  const since = new Date()
  const latencies = await holdOneMinute(schools)
  const lateness = await query<{ seconds: number }>(
    url,
    `SELECT extract(epoch FROM closed_at - ended_at - interval '5 min')::float8 AS seconds
     FROM lesson_sessions WHERE closed_at > $1`,
    [since],
  )
  const flatOutMs = await timed(() => inParallel(LIVE, schools.reportLive))

  const [endings, idleRuns]: [number[], number[]] = [[], []]
  for (let round = 0; round < 3; round++) {
    await inParallel(ENDED_AT_ONCE, () => schools.addEmptyLesson(240))
    endings.push(await timed(endIdleLessons))
    for (let run = 0; run < 40; run++) idleRuns.push(await timed(endIdleLessons))
  }
  return {
    p95: percentile(latencies, 0.95),
    lateness: lateness.map(({ seconds }) => seconds),
    perSecond: (LIVE / flatOutMs) * 1000,
    costs: {
      'a report at 167 a second, median': median(latencies),
      [`a report among ${CALLERS} callers`]: flatOutMs / LIVE,
      'the job, for each lesson that it ends': median(endings) / ENDED_AT_ONCE,
      'the job, with nothing to end': median(idleRuns),
    },
  }
}

export const benchLessons = () =>
  withRig('postgres', async (rig) => {
    const { url } = rig.postgres!
    const count = async (where: string) =>
      (await query<{ count: number }>(url, `SELECT count(*)::int FROM lesson_sessions WHERE ${where}`))[0]!.count
    const fillTo = async (total: number) => {
      await query(url, COPY_FINISHED, [total - (await count('closed_at IS NOT NULL'))])
      // History comes slowly in production, so the clean-up after a sudden copy is no part of a report's cost.
      await query(url, 'VACUUM ANALYZE')
      await query(url, 'CHECKPOINT')
    }
    // The job is timed in this process. With a shorter idle time, it finds lessons that the service's own leaves alone.
    const local = await startRuntime({ env: { DATABASE_URL: url, LESSON_IDLE: '4m' } })
    const schools = await openSchools(rig)

    await inParallel(ENDED_AT_ONCE, () => schools.addEmptyLesson(300))
    await inParallel(LIVE, schools.reportLive)
    await rig.sink.take(3 * LIVE + 4 * ENDED_AT_ONCE)
    await fillTo(FINISHED)
    const small = await measure(schools, url)
    await fillTo(10 * FINISHED)
    const large = await measure(schools, url)
    const batched = await schools.changeEveryLesson()
    await measureLedgerCost(rig)
    await local.close()
    const bytes =
      (await rig.bytesOf('lessons', 'lesson_sessions', 'lesson_marks', 'ledger_entries')) / (await count('true'))
    console.log(`On disk: ${whole(bytes)} bytes for each lesson of two people, apart from its events`)

    console.log(`From ${whole(FINISHED)} to ${whole(10 * FINISHED)} finished lessons:`)
    for (const [what, before] of Object.entries(small.costs)) {
      const after = large.costs[what as keyof typeof large.costs]
      const figure = `${what}: ${before.toFixed(2)} ms, then ${after.toFixed(2)} ms, ${(after / before).toFixed(2)} times`
      report(figure, 'within 1.5 times', after <= 1.5 * before)
    }
    const live = await count(`closed_at IS NULL AND lesson_id LIKE 'lesson-%'`)
    report(`${whole(live)} lessons still live; p95 of a report ${whole(large.p95)} ms`, whole(LIVE), live === LIVE)
    report(
      `${whole(large.perSecond)} reports a second, flat out`,
      '500, a million lessons a day',
      large.perSecond >= 500,
    )
    report(
      `${whole(batched)} a second through the client's lessons, ${(batched / large.perSecond).toFixed(1)} times that`,
      'no slower',
      batched >= large.perSecond,
    )
    const lateness = [...small.lateness, ...large.lateness]
    const latest = Math.max(...lateness)
    report(
      `the latest of ${lateness.length} ends: ${latest.toFixed(2)} s late`,
      'at most 2 s',
      lateness.length > 0 && latest <= 2,
    )
  })
