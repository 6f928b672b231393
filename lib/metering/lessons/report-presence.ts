import type { PresenceReport } from '@/lib/contract/lessons'
import type { AddressedReport, ReportOutcome } from '@/lib/contract/presence'
import { isProblem, notFound, type Problem } from '@/lib/contract/problem'
import { lockPartnersByPublicId } from '@/lib/partners/lock-partners'
import { createBatcher } from '@/lib/system/batcher'
import type { SqlTransaction } from '@/lib/system/database'
import { perProcess, runtime } from '@/lib/system/runtime'
import { sqlTransaction } from '@/lib/system/sql-transaction'
import { restoreAnnouncements } from './announcements'
import { beginSteps } from './begin-steps'
import { lessonKeyOf } from './lesson-keys'
import { receiveReports } from './outages'
import { readPasts } from './read-pasts'
import { applyReport } from './rules/apply-report'
import { keepsTimer } from './rules/lesson-clock'
import type { Report } from './rules/lesson-state'

/** A report weighs one, and one more for each person in it, who may become an event. */
const WEIGHT_PER_COMMIT = 2000

/** A batch goes in parts of about this weight, and other callers' reports go between them. */
const WEIGHT_PER_PART = 500

const FEW = 100

interface Arrival {
  /** In its call. */
  place: number
  /** As the platform gave it. */
  publicId: string
  report: Report
}

async function takeReports(tx: SqlTransaction, arrived: Arrival[]) {
  const partners = await lockPartnersByPublicId(
    tx,
    arrived.map(({ publicId }) => publicId),
  )
  const arrivals = arrived.map(({ publicId, report }) => {
    const partnerId = partners.get(publicId)
    return { publicId, partnerId, report, key: lessonKeyOf(partnerId ?? '', report.lessonId) }
  })
  const now = Date.now()
  const keys = arrivals.map(({ key }) => key)
  const [{ states, clock }, steps] = await Promise.all([
    receiveReports(tx, keys, Math.min(...arrivals.map(({ report }) => report.at)), now),
    beginSteps(tx, [...partners.values()], now),
  ])
  const unseen = arrivals.flatMap(({ partnerId, key, report: { lessonId } }) =>
    partnerId && states.get(key)?.publishedUntil === undefined ? { partnerId, key, lessonId } : [],
  )
  const [pasts] = await Promise.all([readPasts(tx, unseen), restoreAnnouncements(tx, states, arrivals)])

  const outcomes = arrivals.map(({ publicId, partnerId, key, report }): ReportOutcome | Problem => {
    if (!partnerId) return notFound('partner', publicId)
    const known = states.get(key) ?? null
    const step = applyReport(known, report, clock, pasts.get(key))
    if (step) {
      states.set(key, step.state)
      steps.take({ partnerId, key, keepsTimer: !!known && keepsTimer(known, step.state, clock), ...step })
    }
    return { applied: step !== null, balance_seconds: steps.balanceOf(partnerId) }
  })
  await steps.save()
  return outcomes
}

async function commit(parts: Arrival[][]) {
  const outcomes = await sqlTransaction((tx) => takeReports(tx, parts.flat()), 'intake')
  return parts.map((part) => outcomes.splice(0, part.length))
}

const weightOf = ({ report }: Arrival) => 1 + report.people.length

/**
 * A batch is split between lanes by partner. While the database works on one lane's commit, this thread works on the
 * other's. The embedded database has one connection, and so one lane.
 */
const lanes = perProcess('presence', () =>
  Array.from({ length: runtime().settings.databaseUrl ? 2 : 1 }, () =>
    createBatcher({
      run: commit,
      capacity: WEIGHT_PER_COMMIT,
      weigh: (part) => part.reduce((sum, arrival) => sum + weightOf(arrival), 0),
    }),
  ),
)

/** Small calls all take the first lane, since sharing a commit is what makes them cheap. */
function laneOf(publicId: string, reportsInCall: number) {
  if (reportsInCall <= FEW) return lanes()[0]
  let sum = 0
  for (let place = 0; place < publicId.length; place++) sum += publicId.charCodeAt(place)
  return lanes()[sum % lanes().length]
}

function* partsOf(arrivals: Arrival[]) {
  let [start, weight] = [0, 0]
  for (const [index, arrival] of arrivals.entries()) {
    weight += weightOf(arrival)
    if (weight < WEIGHT_PER_PART && index < arrivals.length - 1) continue
    yield arrivals.slice(start, index + 1)
    ;[start, weight] = [index + 1, 0]
  }
}

/** Resolves once the lessons' new states, their charges and their events are on disk. */
export async function reportPresenceBatch(sent: AddressedReport[]) {
  const now = Date.now()
  const arrivals = sent.map(({ partner_id, lesson_id, external_id, mode, people, at }, place): Arrival => {
    const report = { lessonId: lesson_id, externalId: external_id, mode, people, at: at?.getTime() ?? now }
    return { place, publicId: partner_id, report }
  })
  const outcomes = Array<ReportOutcome | Problem>(sent.length)
  await Promise.all(
    lanes().map(async (lane) => {
      // One part at a time: if a later one went in after an earlier one failed, the retried reports would be too old.
      for (const part of partsOf(arrivals.filter(({ publicId }) => laneOf(publicId, sent.length) === lane))) {
        for (const [index, outcome] of (await lane(part)).entries()) outcomes[part[index]!.place] = outcome
      }
    }),
  )
  return outcomes
}

export async function reportPresence(partnerId: string, lessonId: string, sent: PresenceReport) {
  const [outcome] = await reportPresenceBatch([{ partner_id: partnerId, lesson_id: lessonId, ...sent }])
  if (isProblem(outcome)) throw outcome
  return outcome!
}
