import { join } from 'node:path'
import type pg from 'pg'
import { describe, expect, test } from 'vitest'
import { formatEventTime } from '@/lib/contract/fields'
import { adjustBalance } from '@/lib/metering/balance/adjust-balance'
import { getBalance } from '@/lib/metering/balance/get-balance'
import { setBalance } from '@/lib/metering/balance/set-balance'
import { topUpBalance } from '@/lib/metering/balance/top-up-balance'
import { verifyBooks } from '@/lib/metering/ledger/verify-books'
import { eraseOldLessons } from '@/lib/metering/lessons/erase-old-lessons'
import { erasePartner } from '@/lib/service/partners/erase-partner'
import { finishErasures } from '@/lib/service/partners/finish-erasures'
import { db } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { publishBatch, publishEvent } from '@/lib/service/publish-events'
import { BOTH } from '../support/lessons'
import { DAY, downUntil, jobAt, moment, school, upUntil, withMovedClock } from '../support/moved-clock'
import { query } from '../support/postgres'
import { newPlace, runCommand, scratchFolder, succeed } from '../support/run-command'
import { SECRET_KEY } from '../support/service'
import { PLATFORM } from '../support/runtime'

const pool = withMovedClock()

async function books(balance: number | null) {
  const opened = await school(balance)
  const { caller, report, sessions } = opened
  const { partnerId } = caller
  return {
    ...opened,
    partnerId,
    balance: () => getBalance(partnerId),
    async entries() {
      const sql = 'SELECT to_json(entry) AS entry FROM ledger_entries entry WHERE partner_id = $1 ORDER BY id'
      return (await pool().query(sql, [partnerId])).rows.map(({ entry }) => entry)
    },
    /** A lesson of two minutes from second 0, which has ended by second 420. Resolves with its session's id. */
    async holdLesson() {
      await report(BOTH, 0, 'l', 'algebra')
      await report([], 120)
      await jobAt(420)
      return (await sessions())[0]!.id
    },
    adjust: (seconds: number, idempotency_key: string, more = {}) =>
      adjustBalance(caller, { seconds, idempotency_key, reason: 'No sound', ...more }),
  }
}

const faults = async () => (await verifyBooks(pool() as unknown as pg.ClientBase)).flatMap(({ faults }) => faults)

async function forgetEverything() {
  await upUntil(DAY)
  await eraseOldLessons(moment(DAY), 100)
  await db().event.deleteMany()
  expect([await db().lesson.count(), await db().lessonSession.count()]).toEqual([0, 0])
}

describe('entries', () => {
  test('a session that is unmetered, then paid, then at 0, then paid again has each second explained', async () => {
    const { caller, report, balance, entries, sessions } = await books(null)
    await report(BOTH, 0, 'l', 'algebra')
    await report(BOTH, 10)
    await setBalance(caller, 50)
    await report(BOTH, 30)
    expect(await balance()).toEqual({ balance_seconds: 30, balance_minutes: 0, open_session_seconds: 20 })
    await report(BOTH, 100)
    await topUpBalance(caller, 600, 'invoice-1', 'January')
    await report([], 125)
    await setBalance(caller, 500)
    const charge = { counted_seconds: 125, uncovered_seconds: 40, unmetered_seconds: 10 }
    expect(await sessions()).toMatchObject([{ ...charge, charged_seconds: 75, status: 'waiting' }])
    expect(await faults()).toEqual([])

    await jobAt(425)
    const [session] = await sessions()
    expect(session).toMatchObject({ ...charge, charged_seconds: 75, status: 'ended' })
    expect(await entries()).toMatchObject([
      { id: 1, kind: 'set', seconds: 50, set_to: 50, balance_after: 50, actor_kind: 'platform' },
      { id: 2, kind: 'top_up', seconds: 600, balance_after: 650, reference: 'invoice-1', reason: 'January' },
      { id: 3, kind: 'set', seconds: -75, set_to: 500, balance_after: 575 },
      {
        ...charge,
        kind: 'lesson',
        seconds: -75,
        balance_after: 500,
        minutes: 3,
        external_id: 'algebra',
        session_id: session!.id,
      },
    ])
    expect(await balance()).toMatchObject({ balance_seconds: 500, open_session_seconds: 0 })
    expect(JSON.stringify(await entries())).not.toMatch(/Анна|Маша/)
  })

  test("an unmetered partner's lesson is booked too, and outlasts its session", async () => {
    const { holdLesson, entries } = await books(null)
    await holdLesson()
    await forgetEverything()
    expect(await entries()).toMatchObject([{ seconds: 0, balance_after: null, unmetered_seconds: 120, minutes: 2 }])
    expect(await faults()).toEqual([])
  })

  test('booked_at does not go back with the clock', async () => {
    const { caller, entries } = await books(100)
    downUntil(-60)
    await setBalance(caller, 100)
    const [first, second] = await entries()
    expect(second).toMatchObject({ booked_at: first.booked_at, seconds: 0 })
  })

  test('the database refuses to change or remove one, until its partner is erased', async () => {
    const [{ partnerId, holdLesson }, other] = [await books(100), await books(100)]
    await holdLesson()
    for (const sql of [
      'UPDATE ledger_entries SET seconds = 0',
      'DELETE FROM ledger_entries',
      'TRUNCATE ledger_entries',
    ]) {
      await expect(pool().query(sql), sql).rejects.toThrow('A ledger entry never changes')
    }
    await erasePartner({ partnerId, actor: PLATFORM })
    await finishErasures(new AbortController().signal)
    expect(await db().ledgerEntry.findMany()).toMatchObject([{ partnerId: other.partnerId }])
  })

  test('a restored backup has them all, and verify-ledger names a partner that is off', async () => {
    const { partnerId, holdLesson } = await books(1000)
    await holdLesson()
    const [file, copy] = [join(scratchFolder(), 'backup.gz'), { ...(await newPlace('postgres')), SECRET_KEY }]
    await succeed(['backup', file], { DATABASE_URL: runtime().settings.databaseUrl })
    await succeed(['restore', file], copy)
    const all = 'SELECT * FROM ledger_entries ORDER BY id'
    expect(await query(copy.DATABASE_URL!, all)).toEqual((await pool().query(all)).rows)
    await expect(query(copy.DATABASE_URL!, 'DELETE FROM ledger_entries')).rejects.toThrow('never changes')

    await query(copy.DATABASE_URL!, 'UPDATE balances SET seconds = 1')
    const fault = 'the entries add up to 880 s and open sessions have been charged 0 s, but the balance is 1 s'
    const output = `${partnerId}: ${fault}.\nPartners checked: 1. Off: 1.\n`
    expect(await runCommand(['verify-ledger'], copy)).toEqual({ code: 1, output })
  })

  test.each([
    ['UPDATE balances SET seconds = seconds + 1', 'but the balance is 931 s'],
    ['DELETE FROM balances', 'but the balance is not set'],
    [
      'UPDATE balances SET open_session_seconds = 9',
      'open sessions have been charged 10 s, but open_session_seconds is 9',
    ],
    ['DELETE FROM ledger_entries WHERE id = 2', 'entry 3: an entry before it is missing'],
    ['DELETE FROM ledger_entries WHERE id = 2', 'has ended, and no entry agrees with it'],
    ['UPDATE ledger_entries SET balance_after = 1 WHERE id = 2', 'entry 2: balance_after'],
    ['UPDATE ledger_entries SET uncovered_seconds = 1 WHERE id = 2', 'entry 2: its charged, uncovered'],
    ['UPDATE ledger_entries SET minutes = 3 WHERE id = 2', 'entry 2: minutes'],
    ['UPDATE ledger_entries SET total_sessions = 2 WHERE id = 3', 'entry 3: the running totals'],
    [`UPDATE ledger_entries SET booked_at = '2020-01-01Z' WHERE id = 3`, 'entry 3: it is booked earlier'],
  ])('the check finds %s', async (damage, fault) => {
    const { caller, holdLesson, report } = await books(1000)
    await holdLesson()
    await topUpBalance(caller, 60, 'k')
    await Promise.all([report(BOTH, 0, 'open'), report(BOTH, 10, 'open')])
    expect(await faults()).toEqual([])
    await pool().query(`SET LOCAL session_replication_role = replica; ${damage}`)
    expect(await faults()).toContainEqual(expect.stringContaining(fault))
  })
})

describe('adjustments', () => {
  const refused = (code: string, detail = '') => ({ code, message: expect.stringContaining(detail) })

  test('one may take the balance to 0 and no lower, with the usual events', async () => {
    const { adjust, log, entries } = await books(4000)
    await expect(adjust(-4001, 'k')).rejects.toMatchObject(refused('balance_too_low', '4000 seconds are left'))
    expect(await adjust(-4000, 'k')).toMatchObject({ balance_seconds: 0 })
    expect(await adjust(-4000, 'k')).toMatchObject({ balance_seconds: 0 })
    expect([...(await log('balance.low')), ...(await log('balance.exhausted'))]).toHaveLength(2)
    expect(await entries()).toMatchObject([
      {},
      { kind: 'adjustment', seconds: -4000, reason: 'No sound', reference: 'k' },
    ])
    await expect((await books(null)).adjust(1, 'k')).rejects.toMatchObject(refused('balance_unmetered'))
  })

  test('a key names one change, for good', async () => {
    const { caller, adjust, holdLesson, balance } = await books(1000)
    const [session_id, key] = [await holdLesson(), 'ключ'.repeat(256)]
    await adjust(5, key)
    for (const other of [
      () => adjust(6, key),
      () => adjust(5, key, { session_id }),
      () => adjust(5, key, { reason: 'Other' }),
      () => topUpBalance(caller, 5, key, 'No sound'),
    ]) {
      await expect(other()).rejects.toMatchObject(refused('idempotency_conflict'))
    }
    expect(await balance()).toMatchObject({ balance_seconds: 885 })
  })

  test('refunds add up to what the session was charged at most, also once it is forgotten', async () => {
    const { adjust, holdLesson, sessions, entries } = await books(100)
    const session_id = await holdLesson()
    await adjust(60, 'a', { session_id })
    expect(await sessions()).toMatchObject([{ charged_seconds: 100, uncovered_seconds: 20, refunded_seconds: 60 }])
    await forgetEverything()
    await expect(adjust(41, 'b', { session_id })).rejects.toMatchObject(
      refused('refund_too_large', '100 seconds, with 60'),
    )
    expect(await adjust(40, 'b', { session_id })).toMatchObject({ balance_seconds: 100 })
    expect((await entries()).at(-1)).toMatchObject({
      session_id,
      lesson_id: 'l',
      external_id: 'algebra',
      ended_at: null,
    })
    await expect((await books(100)).adjust(1, 'a', { session_id })).rejects.toMatchObject(
      refused('not_found', 'session_id'),
    )
  })

  test('an open session may be refunded what it has been charged so far', async () => {
    const { adjust, report, sessions } = await books(1000)
    await Promise.all([report(BOTH, 0), report(BOTH, 30)])
    const session_id = (await sessions())[0]!.id
    await expect(adjust(31, 'a', { session_id })).rejects.toMatchObject(refused('refund_too_large'))
    await adjust(30, 'a', { session_id })
    await report([], 40)
    await jobAt(340)
    expect(await sessions()).toMatchObject([{ status: 'ended', charged_seconds: 40, refunded_seconds: 30 }])
    await expect(adjust(11, 'b', { session_id })).rejects.toMatchObject(refused('refund_too_large'))
    expect(await faults()).toEqual([])
  })
})

describe('no second is charged twice', () => {
  const ended = (partner_id: string, from: number, to: number, lesson_id = 'l') => {
    const [started_at, ended_at] = [from, to].map((second) => formatEventTime(moment(second)))
    const data = { lesson_id, external_id: null, started_at, ended_at, minutes: 1, mode: 'full' }
    return { partner_id, type: 'lesson.ended', data, idempotency_key: `${lesson_id} ${from} ${to}` }
  }
  const verdictOn = (event: ReturnType<typeof ended>) =>
    publishEvent(event).then(
      () => 'accepted',
      ({ code }) => code,
    )

  test('a lesson that is replayed after its state and events are erased charges nothing, and may go on', async () => {
    const { holdLesson, report, charged, log, entries } = await books(1000)
    await holdLesson()
    await forgetEverything()
    for (const at of [0, 60, 120.999]) expect(await report(BOTH, at)).toEqual({ applied: false, balance_seconds: 880 })
    expect([await log(''), await db().lesson.count(), await entries()]).toMatchObject([[], 0, [{}, {}]])

    for (const at of [121, 60, 131]) await report(BOTH, at)
    expect([await charged(), await log()]).toEqual([130, ['lesson.started 420']])
  })

  test('reports from before a published end are ignored, and it makes no entry', async () => {
    const { partnerId, report, charged, entries } = await books(1000)
    await publishEvent(ended(partnerId, 0, 120))
    await publishEvent(ended(partnerId, 0, 900, 'l '))
    const applied = []
    for (const at of [0, 119.999, 120, 130]) applied.push((await report(BOTH, at)).applied)
    expect([applied, await charged(), (await entries()).length]).toEqual([[false, false, true, true], 10, 1])
  })

  test('no session shares its start with a published one of no length, and no second is lost to that', async () => {
    const { partnerId, report, charged, sessions } = await books(1000)
    await report([], -10)
    await publishEvent(ended(partnerId, 0, 0))
    for (const at of [0, 10]) await report(BOTH, at)
    const starts = (await sessions()).map(({ started_at }) => new Date(started_at))
    expect([starts, await charged()]).toEqual([[moment(1)], 10])
  })

  test('a session that is open when a later one is published does not count across it', async () => {
    const { partnerId, report, charged, sessions } = await books(1000)
    await Promise.all([report(BOTH, 0), report(BOTH, 60)])
    await publishEvent(ended(partnerId, 60, 180))
    expect((await report(BOTH, 120)).applied).toBe(false)
    await Promise.all([report(BOTH, 190), report(BOTH, 200)])
    expect([await charged(), await sessions()]).toMatchObject([70, [{ counted_seconds: 10 }, { counted_seconds: 60 }]])
  })

  test.each(['open', 'ended', 'forgotten'])(
    'a published end that overlaps a session that is %s is refused',
    async (state) => {
      const [{ partnerId, report }, other] = [await books(1000), await books(1000)]
      await Promise.all([report(BOTH, 0), report([], 120)])
      if (state !== 'open') await jobAt(420)
      if (state === 'forgotten') await forgetEverything()

      const overlapping = [
        [0, 120],
        [-60, 1],
        [119, 200],
        [-1, 121],
        [0, 0],
        [30, 30],
      ] as const
      for (const [from, to] of overlapping) expect(await verdictOn(ended(partnerId, from, to))).toBe('session_overlaps')
      const apart = [ended(partnerId, -60, 0), ended(partnerId, 120, 200), ended(partnerId, 0, 120, 'm')]
      await expect(publishBatch([...apart, ended(partnerId, 0, 60)])).rejects.toMatchObject({
        extra: { errors: [{ index: 3, field: 'events[3].data.started_at' }] },
      })
      for (const event of [...apart, ended(other.partnerId, 0, 120)]) expect(await verdictOn(event)).toBe('accepted')
    },
  )
})
