import { setTimeout as sleep } from 'node:timers/promises'
import type { Publication } from '@/lib/contract/publications'
import { Problem, type Fault } from '@/lib/contract/problem'
import { findOverlaps } from '@/lib/metering/lessons/find-overlaps'
import { lockPartnersByPublicId } from '@/lib/partners/lock-partners'
import { createBatcher } from '@/lib/system/batcher'
import { withCommit } from '@/lib/system/database'
import { perProcess, runtime } from '@/lib/system/runtime'
import { sqlTransaction } from '@/lib/system/sql-transaction'
import { acceptUnderLocks, findKeyedEvents, type Verdict } from '@/lib/webhooks/events/accept-events'
import type { Draft } from '@/lib/webhooks/events/draft'
import type { Refusal } from '@/lib/webhooks/events/judge-drafts'

const EVENTS_PER_COMMIT = 1000
const FEW = 10

export const draftOf = (event: Publication, partnerId: string | undefined) =>
  ({
    type: event.type,
    data: event.data,
    // No partner has the empty key, so an unknown one's event is refused.
    partnerId: partnerId ?? '',
    createdAt: event.created_at,
    idempotencyKey: event.idempotency_key,
  }) as Draft

/** Two round trips: one to lock and look, and one to store and commit. */
async function commit(groups: Publication[][]) {
  let verdicts: Verdict[] = []
  await sqlTransaction(async (tx) => {
    const asked = groups.flat().map((event) => ({ partnerId: event.partner_id, idempotencyKey: event.idempotency_key }))
    const partnerIds = asked.map(({ partnerId }) => partnerId)
    const [keys, keyed] = await Promise.all([lockPartnersByPublicId(tx, partnerIds), findKeyedEvents(tx, asked)])
    const drafts = groups.map((group) => group.map((event) => draftOf(event, keys.get(event.partner_id))))
    for (const draft of await findOverlaps(tx, drafts.flat())) draft.overlaps = true
    withCommit(tx, acceptUnderLocks(tx, drafts, new Set(keys.values()), keyed), (given) => (verdicts = given))
  }, 'intake')
  return verdicts
}

/** On the embedded database a commit holds up everybody. One that is longer than this is made up for by a rest. */
const LONG_COMMIT_MS = 40

function createLine() {
  let restUntil = 0
  async function run(groups: Publication[][]) {
    if (restUntil > performance.now()) await sleep(restUntil - performance.now())
    const startedAt = performance.now()
    const verdicts = await commit(groups)
    const overrunMs = performance.now() - startedAt - LONG_COMMIT_MS
    if (groups[0]!.length > FEW && !runtime().settings.databaseUrl) restUntil = performance.now() + overrunMs
    return verdicts
  }
  return createBatcher({ run, capacity: EVENTS_PER_COMMIT, weigh: (group) => group.length })
}

/** Batches queue apart, so that a single publish waits for one of them at most, and on a server for none. */
const lines = perProcess('publishing', () => ({ few: createLine(), many: createLine() }))

const faultOf = ({ reason }: Refusal, event: Publication) =>
  (
    ({
      no_partner: { field: 'partner_id', code: 'not_found', detail: `there is no partner "${event.partner_id}"` },
      key_conflict: {
        field: 'idempotency_key',
        code: 'idempotency_conflict',
        detail: 'was already used for an event with another type, data or created_at',
      },
      overlap: {
        field: 'data.started_at',
        code: 'session_overlaps',
        detail: "the time from it to ended_at overlaps a session that this lesson's presence reports have counted",
      },
    }) as const
  )[reason]

const publish = (publications: Publication[]) => lines()[publications.length > FEW ? 'many' : 'few'](publications)

/** `locate` says where in the request a refused event's fault lies. */
function eventsOf(
  { events, refusals }: Verdict,
  publications: Publication[],
  locate: (fault: Fault, index: number) => Fault,
) {
  const faults = refusals.map((refusal) => faultOf(refusal, publications[refusal.index]!))
  if (!faults[0]) return events
  throw Problem.of(
    faults[0].code,
    faults.map((fault, place) => locate(fault, refusals[place]!.index)),
  )
}

/** Resolves once the event is on disk. */
export const publishEvent = (publication: Publication) =>
  publish([publication]).then((verdict) => eventsOf(verdict, [publication], (fault) => fault)[0]!)

const inBatch = (fault: Fault, index: number) => ({ ...fault, field: `events[${index}].${fault.field}`, index })

export const publishBatch = async (publications: Publication[]) => ({
  events: eventsOf(await publish(publications), publications, inBatch),
})
