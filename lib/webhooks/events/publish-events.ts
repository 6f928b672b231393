import type { Publication } from '@/lib/contract/operations/platform'
import { Problem, type Fault } from '@/lib/contract/problem'
import { createBatcher } from '@/lib/system/batcher'
import { transaction } from '@/lib/system/database'
import { perProcess } from '@/lib/system/runtime'
import { acceptEvents } from './accept-events'
import type { Draft } from './draft'
import type { Refusal } from './judge-drafts'

const EVENTS_PER_COMMIT = 1000

const commit = (groups: Draft[][]) => transaction((tx) => acceptEvents(tx, groups), 'intake')

const sharedCommit = perProcess('publishing', () =>
  createBatcher({ run: commit, capacity: EVENTS_PER_COMMIT, weigh: (drafts) => drafts.length }),
)

const draftOf = (event: Publication) =>
  ({
    type: event.type,
    data: event.data,
    partnerId: event.partner_id,
    createdAt: event.created_at,
    idempotencyKey: event.idempotency_key,
  }) as Draft

const faultOf = ({ reason }: Refusal, event: Publication) =>
  reason === 'no_partner'
    ? ({ field: 'partner_id', code: 'not_found', detail: `there is no partner "${event.partner_id}"` } as const)
    : ({
        field: 'idempotency_key',
        code: 'idempotency_conflict',
        detail: 'was already used for an event with another type, data or created_at',
      } as const)

/** Resolves once the events are on disk. `locate` says where in the request a refused event's fault lies. */
async function publish(publications: Publication[], locate: (fault: Fault, index: number) => Fault) {
  const { events, refusals } = await sharedCommit()(publications.map(draftOf))
  const faults = refusals.map((refusal) => faultOf(refusal, publications[refusal.index]!))
  if (!faults[0]) return events
  throw Problem.of(
    faults[0].code,
    faults.map((fault, place) => locate(fault, refusals[place]!.index)),
  )
}

export const publishEvent = async (publication: Publication) => (await publish([publication], (fault) => fault))[0]!

export const publishBatch = async (publications: Publication[]) => ({
  events: await publish(publications, (fault, index) => ({
    ...fault,
    field: `events[${index}].${fault.field}`,
    index,
  })),
})
