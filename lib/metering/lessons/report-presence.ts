import type { PresenceReport } from '@/lib/contract/lessons'
import { notFound } from '@/lib/contract/problem'
import { lockPartners } from '@/lib/partners/lock-partners'
import { createBatcher } from '@/lib/system/batcher'
import { transaction, type Transaction } from '@/lib/system/database'
import { perProcess } from '@/lib/system/runtime'
import { carryOutSteps } from './carry-out-steps'
import { lessonKeyOf } from './lesson-keys'
import { readClock } from './outages'
import { readStates } from './read-states'
import { applyReport } from './rules/apply-report'
import type { Report } from './rules/lesson-state'
import type { TakenStep } from './store-steps'

/** A report weighs one, and one more for each person in it, who may become an event. */
const WEIGHT_PER_COMMIT = 2000

interface Arrival {
  partnerId: string
  key: string
  report: Report
}

async function takeReports(tx: Transaction, arrivals: Arrival[]) {
  const partners = await lockPartners(
    tx,
    arrivals.map(({ partnerId }) => partnerId),
  )
  const states = await readStates(
    tx,
    arrivals.map(({ key }) => key),
  )
  const oldest = Math.min(...arrivals.map(({ key, report }) => states.get(key)?.reportedAt ?? report.at))
  const clock = await readClock(tx, oldest)

  const steps: TakenStep[] = []
  const verdicts = arrivals.map(({ partnerId, key, report }) => {
    if (!partners.has(partnerId)) return 'no_partner'
    const step = applyReport(states.get(key) ?? null, report, clock)
    if (!step) return 'ignored'
    states.set(key, step.state)
    steps.push({ ...step, partnerId, key })
    return 'applied'
  })
  await carryOutSteps(tx, steps, clock.now)
  return verdicts
}

const commit = (arrivals: Arrival[]) => transaction((tx) => takeReports(tx, arrivals), 'intake')

const sharedCommit = perProcess('presence', () =>
  createBatcher({ run: commit, capacity: WEIGHT_PER_COMMIT, weigh: ({ report }) => 1 + report.people.length }),
)

/** Resolves once the lesson's new state, its charge and its events are on disk. */
export async function reportPresence(partnerId: string, lessonId: string, sent: PresenceReport) {
  const { external_id: externalId, mode, people, at } = sent
  const report = { lessonId, externalId, mode, people, at: at?.getTime() ?? Date.now() }
  const verdict = await sharedCommit()({ partnerId, key: lessonKeyOf(partnerId, lessonId), report })
  if (verdict === 'no_partner') throw notFound('partner', partnerId)
  return { applied: verdict === 'applied' }
}
