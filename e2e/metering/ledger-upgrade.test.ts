import pg from 'pg'
import { expect, onTestFinished, test } from 'vitest'
import { adjustBalance } from '@/lib/metering/balance/adjust-balance'
import { getBalance } from '@/lib/metering/balance/get-balance'
import { topUpBalance } from '@/lib/metering/balance/top-up-balance'
import { verifyBooks } from '@/lib/metering/ledger/verify-books'
import { eraseOldLessons } from '@/lib/metering/lessons/erase-old-lessons'
import { lessonKeyOf, sessionIdOf } from '@/lib/metering/lessons/lesson-keys'
import { listSessions } from '@/lib/metering/lessons/list-sessions'
import { reportPresence } from '@/lib/metering/lessons/report-presence'
import { db } from '@/lib/system/database'
import { migrate, migrationNames } from '@/lib/system/migrate'
import { BOTH } from '../support/lessons'
import { createDatabase } from '../support/postgres'
import { startRuntime } from '../support/runtime'
import { root } from '../support/service'

const START = Date.UTC(2020, 0, 13, 9)
const at = (second: number) => START + second * 1000

/** Rows as the release before the ledger wrote them: a balance, a top-up, a finished lesson and one of 60 s so far. */
async function storeOldRows(pool: pg.Pool) {
  await pool.query(`
    INSERT INTO partners (id, name) VALUES ('school', 'School');
    INSERT INTO balances VALUES ('school', 1000); INSERT INTO top_ups VALUES ('school', 'invoice', 500)`)
  const session = {
    marks: 1,
    hadVideo: true,
    startedAt: START,
    externalId: null,
    occupiedUntil: at(60),
    countedSeconds: 60,
  }
  for (const [lessonId, isOpen] of [
    ['open', true],
    ['finished', false],
  ] as const) {
    const key = lessonKeyOf('school', lessonId)
    const state = isOpen
      ? { present: ['u-1', 'u-2'], session, reportedAt: at(60) }
      : { present: [], session: null, reportedAt: at(360) }
    const stored = { ...state, lessonId, mode: 'full', announced: [], receivedAt: state.reportedAt }
    const [start, end] = [new Date(START), isOpen ? null : new Date(at(60))]
    await pool.query(`INSERT INTO lessons VALUES ($1, 'school', $2, $3)`, [key, stored, end])
    const row = [sessionIdOf(key, START), key, lessonId, start, end, isOpen ? 0 : 60]
    await pool.query(`INSERT INTO lesson_sessions VALUES ($1, $2, 'school', $3, NULL, $4, $5, $6, true, $5)`, row)
  }
}

test('the upgrade opens each balance, and the books balance for a session that is open across it', async () => {
  const url = await createDatabase()
  const before = new pg.Pool({ connectionString: url })
  onTestFinished(() => before.end())
  await migrate(root, before, migrationNames(root).slice(0, 4))
  await storeOldRows(before)
  const { pool, close } = await startRuntime({ env: { DATABASE_URL: url } })
  onTestFinished(close)
  const report = (lessonId: string, second: number, people = BOTH) =>
    reportPresence('school', lessonId, { external_id: null, mode: 'full', people, at: new Date(at(second)) })
  const balanced = async () =>
    expect(await verifyBooks(pool as unknown as pg.ClientBase)).toEqual([{ partnerId: 'school', faults: [] }])

  await balanced()
  await report('open', 90, [])
  await topUpBalance({ partnerId: 'school', actor: { kind: 'platform', name: '' } }, 500, 'invoice')
  expect(await getBalance('school')).toMatchObject({ balance_seconds: 970, open_session_seconds: 30 })
  await balanced()
  await report('open', 390, [])
  await balanced()
  expect(await db().ledgerEntry.findMany({ orderBy: { id: 'asc' } })).toMatchObject([
    { kind: 'opening', seconds: 1000n, balanceAfter: 1000n },
    { kind: 'lesson', seconds: -30n, balanceAfter: 970n, countedSeconds: 90, unmeteredSeconds: 60, minutes: 2 },
  ])
  const finished = await listSessions('school', { q: 'finished', limit: 1 })
  expect(finished.data).toMatchObject([{ counted_seconds: 60, charged_seconds: null, unmetered_seconds: null }])
  const refund = { seconds: 60, reason: 'No sound', idempotency_key: 'r', session_id: finished.data[0]!.id }
  await expect(adjustBalance({ partnerId: 'school', actor: { kind: 'platform', name: '' } }, refund)).rejects.toThrow(
    /ended before the ledger.*without session_id/,
  )

  // It has no entry, and is not charged again all the same.
  await eraseOldLessons(new Date(at(3600)), 10)
  expect(await db().lesson.count()).toBe(1)
  expect([(await report('finished', 0)).applied, (await report('finished', 60)).applied]).toEqual([false, false])

  const oldWrite = `INSERT INTO balances (partner_id, seconds) VALUES ('school', 1) ON CONFLICT (partner_id) DO UPDATE SET seconds = 1`
  await expect(before.query(oldWrite)).rejects.toThrow('open_session_seconds')
  const oldTopUp = `UPDATE balances SET seconds = seconds + 60; INSERT INTO top_ups VALUES ('school', 'late', 60)`
  await expect(before.query(oldTopUp)).rejects.toThrow('top_ups')
  await balanced()
})
