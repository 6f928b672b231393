import { afterAll, afterEach, beforeAll, beforeEach, vi } from 'vitest'
import type { WebhookEvent } from '@/lib/contract/events'
import { getBalance } from '@/lib/metering/balance/get-balance'
import { setBalance } from '@/lib/metering/balance/set-balance'
import { endIdleLessons } from '@/lib/metering/lessons/end-idle-lessons'
import { listSessions } from '@/lib/metering/lessons/list-sessions'
import { recordHeartbeat } from '@/lib/metering/lessons/heartbeat'
import { reportPresence, reportPresenceBatch } from '@/lib/metering/lessons/report-presence'
import { db } from '@/lib/system/database'
import type { BOTH } from './lessons'
import { addCaller, startRuntime } from './runtime'

// Lessons on a real database, with a clock that the test moves. Times are in seconds from START.

export const START = Date.UTC(2027, 0, 11, 9)
export const DAY = 86_400
export const moment = (second: number) => new Date(START + second * 1000)
const second = () => (Date.now() - START) / 1000

const EMPTY_ALL = `
  UPDATE partners SET erased_at = now(); DELETE FROM partners;
  DELETE FROM heartbeat; DELETE FROM last_report; DELETE FROM outages`

/** Starts each test at second 0, with no partner. Returns a getter of the pool. */
export function withMovedClock() {
  let opened: Awaited<ReturnType<typeof startRuntime>>
  beforeAll(async () => void (opened = await startRuntime()))
  afterAll(() => opened.close())
  beforeEach(async () => {
    await opened.pool.query(EMPTY_ALL)
    vi.useFakeTimers({ toFake: ['Date'], now: START })
    await recordHeartbeat()
  })
  afterEach(() => void vi.useRealTimers())
  return () => opened.pool
}

export const downUntil = (until: number) => vi.setSystemTime(moment(until))

/** Leaves what an unbroken heartbeat would have. */
export async function upUntil(until: number) {
  await recordHeartbeat()
  downUntil(until)
  await db().heartbeat.updateMany({ data: { at: new Date() } })
}

/** The way to us is open all that time: a report arrives each minute, though for no partner of ours. */
export async function reachableUntil(until: number) {
  while (second() < until) {
    await upUntil(Math.min(second() + 60, until))
    await reportPresenceBatch([{ partner_id: 'nobody', lesson_id: 'l', external_id: null, mode: 'board', people: [] }])
  }
}

export async function jobAt(at: number) {
  await upUntil(at)
  await endIdleLessons()
}

/** With `null`, it is unmetered. */
export async function school(balance: number | null = 100_000) {
  const caller = await addCaller()
  const { partnerId } = caller
  if (balance !== null) await setBalance(caller, balance)
  return {
    caller,
    report: (people: typeof BOTH, at = second(), lessonId = 'l', external_id: string | null = null) =>
      reportPresence(partnerId, lessonId, { external_id, mode: 'board', people, at: moment(at) }),
    charged: async () => balance! - (await getBalance(partnerId)).balance_seconds!,
    sessions: async (q?: string) => (await listSessions(partnerId, { limit: 100, q })).data,
    async log(type = 'lesson.') {
      const rows = await db().event.findMany({
        where: { partnerId, type: { startsWith: type } },
        orderBy: { id: 'asc' },
      })
      const events = rows.map(({ body }) => JSON.parse(body) as WebhookEvent)
      return events.map(({ type, created_at }) => `${type} ${(Date.parse(created_at) - START) / 1000}`)
    },
  }
}
