import type { PresenceReport } from '@/lib/contract/lessons'
import type { AddressedReport, ReportOutcome } from '@/lib/contract/presence'
import { isProblem, notFound, type Problem } from '@/lib/contract/problem'
import { lockPartnersByPublicId } from '@/lib/partners/lock-partners'
import { createBatcher } from '@/lib/system/batcher'
import { transaction, type Transaction } from '@/lib/system/database'
import { perProcess } from '@/lib/system/runtime'
import { beginSteps } from './begin-steps'
import { lessonKeyOf } from './lesson-keys'
import { receiveReports } from './outages'
import { readPasts } from './read-pasts'
import { applyReport } from './rules/apply-report'
import type { Report } from './rules/lesson-state'

/** A report weighs one, and one more for each person in it, who may become an event. */
const WEIGHT_PER_COMMIT = 2000

/** A batch goes in parts of about this weight, and other callers' reports go between them. */
const WEIGHT_PER_PART = 500

interface Arrival {
  /** As the platform gave it. */
  publicId: string
  report: Report
}

async function takeReports(tx: Transaction, arrived: Arrival[]) {
  const partners = await lockPartnersByPublicId(
    tx,
    arrived.map(({ publicId }) => publicId),
  )
  const arrivals = arrived.map(({ publicId, report }) => {
    const partnerId = partners.get(publicId)
    return { publicId, partnerId, report, key: lessonKeyOf(partnerId ?? '', report.lessonId) }
  })
  const { states, clock } = await receiveReports(
    tx,
    arrivals.map(({ key }) => key),
    Math.min(...arrivals.map(({ report }) => report.at)),
  )
  const pasts = await readPasts(
    tx,
    arrivals.flatMap(({ partnerId, key, report: { lessonId } }) =>
      partnerId && states.get(key)?.publishedUntil === undefined ? { partnerId, key, lessonId } : [],
    ),
  )

  const steps = await beginSteps(tx, [...partners.values()], clock.now)
  const outcomes = arrivals.map(({ publicId, partnerId, key, report }): ReportOutcome | Problem => {
    if (!partnerId) return notFound('partner', publicId)
    const step = applyReport(states.get(key) ?? null, report, clock, pasts.get(key))
    if (step) {
      states.set(key, step.state)
      steps.take({ ...step, partnerId, key })
    }
    return { applied: step !== null, balance_seconds: steps.balanceOf(partnerId) }
  })
  await steps.save()
  return outcomes
}

async function commit(parts: Arrival[][]) {
  const outcomes = await transaction((tx) => takeReports(tx, parts.flat()), 'intake')
  return parts.map((part) => outcomes.splice(0, part.length))
}

const weightOf = ({ report }: Arrival) => 1 + report.people.length

const sharedCommit = perProcess('presence', () =>
  createBatcher({
    run: commit,
    capacity: WEIGHT_PER_COMMIT,
    weigh: (part) => part.reduce((sum, arrival) => sum + weightOf(arrival), 0),
  }),
)

/** Resolves once the lessons' new states, their charges and their events are on disk. */
export async function reportPresenceBatch(sent: AddressedReport[]) {
  const now = Date.now()
  const outcomes: (ReportOutcome | Problem)[] = []
  let part: Arrival[] = []
  let weight = 0
  for (const [index, { partner_id: publicId, lesson_id: lessonId, ...given }] of sent.entries()) {
    const { external_id: externalId, mode, people, at } = given
    const report = { lessonId, externalId, mode, people, at: at?.getTime() ?? now }
    const arrival = { publicId, report }
    part.push(arrival)
    weight += weightOf(arrival)
    if (weight < WEIGHT_PER_PART && index < sent.length - 1) continue
    // One part at a time: if a later one went in after an earlier one failed, the retried reports would be too old.
    outcomes.push(...(await sharedCommit()(part)))
    part = []
    weight = 0
  }
  return outcomes
}

export async function reportPresence(partnerId: string, lessonId: string, sent: PresenceReport) {
  const [outcome] = await reportPresenceBatch([{ partner_id: partnerId, lesson_id: lessonId, ...sent }])
  if (isProblem(outcome)) throw outcome
  return outcome!
}
