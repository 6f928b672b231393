import pg from 'pg'
import { BOTH } from '@/e2e/support/lessons'
import { reportPresence } from '@/lib/metering/lessons/report-presence'
import { median, now, report } from './figures'
import { CALLERS, inParallel, timed } from './in-parallel'
import { idsOf, type Rig } from './start-rig'

const REPORTS_IN_A_LESSON = 45
const LESSONS = 10 * REPORTS_IN_A_LESSON
const ROUNDS = 5

/** How long this process waits, during `work`, for statements that read or write the ledger. */
async function timeLedgerStatements(work: () => Promise<unknown>) {
  const { query } = pg.Client.prototype
  let [total, lastAnswerAt] = [0, 0]
  pg.Client.prototype.query = function (this: pg.Client, ...args: [pg.QueryConfig]) {
    const start = now()
    const result = Reflect.apply(query, this, args)
    return result?.finally(() => {
      // One that shares a round trip begins when the one before it has been answered.
      if (args[0].text?.includes('ledger_entries')) total += now() - Math.max(start, lastAnswerAt)
      lastAnswerAt = now()
    })
  } as typeof query
  await work().finally(() => (pg.Client.prototype.query = query))
  return total
}

/**
 * Lessons of 45 reports follow one another in staggered rooms. The ledger cannot be turned off, so the same load goes
 * through the service, for a report's whole cost, and through this process's runtime, for the ledger's part of it.
 */
export async function measureLedgerCost(rig: Rig) {
  const partners = idsOf(await rig.addPartners(20))
  for (const id of partners) await rig.platform.balance.set(id, { seconds: 1e9 })
  const start = Date.now() - 86_400_000
  let minute = 0

  function reportOf(room: number) {
    const step = (minute + room) % REPORTS_IN_A_LESSON
    const lessonId = `room-${room}-${Math.floor((minute + room) / REPORTS_IN_A_LESSON)}`
    // The last report comes so late that it ends the session. The entry then counts here, and not toward the job.
    const at = new Date(start + (minute + (step === REPORTS_IN_A_LESSON - 1 ? 5 : 0)) * 60_000)
    const body = {
      external_id: lessonId,
      mode: 'full' as const,
      people: step < REPORTS_IN_A_LESSON - 2 ? BOTH : [],
      at,
    }
    return [partners[room % partners.length]!, lessonId, body] as const
  }
  const overHttp = (room: number) => {
    const [partner, lessonId, body] = reportOf(room)
    return rig.platform.presence.report({ partner_id: partner, lesson_id: lessonId, ...body })
  }
  const inProcess = (room: number) => reportPresence(...reportOf(room))
  const oneMinute = (send: (room: number) => Promise<unknown>, callers: number) =>
    inParallel(LESSONS, send, callers).then(() => minute++)

  await oneMinute(overHttp, CALLERS)
  await oneMinute(inProcess, CALLERS)
  for (const callers of [1, CALLERS]) {
    const [wholes, parts]: [number[], number[]] = [[], []]
    for (let round = 0; round < ROUNDS; round++) {
      wholes.push((await timed(() => oneMinute(overHttp, callers))) / LESSONS)
      parts.push((await timeLedgerStatements(() => oneMinute(inProcess, callers))) / LESSONS)
    }
    const [whole, part] = [median(wholes), median(parts)]
    const added = part / (whole - part)
    const figure = `with ${callers} at once, the ledger is ${part.toFixed(3)} of a report's ${whole.toFixed(2)} ms`
    report(`${figure}: it adds ${(100 * added).toFixed(1)}%`, 'at most 10%', part > 0 && added <= 0.1)
  }
}
