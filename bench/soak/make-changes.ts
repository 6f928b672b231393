import { setTimeout as sleep } from 'node:timers/promises'
import { addEndpoint, addSchool, AMPLE_SECONDS, type World } from './open-schools'
import { draw, pick } from './options'
import { publishEvents } from './publish-events'
import type { Endpoint, School } from './tally'

const LASTS_MS = 1500

/** What partners and the platform do meanwhile, each in its turn. Returns how often each was done. */
export async function makeChanges(world: World, schools: School[], isOver: () => boolean) {
  const { cluster, tally } = world
  const call = (method: string, { id, school }: Endpoint, path = '', body?: object) =>
    cluster.call(method, `/endpoints/${id}${path}`, body, school.id)

  const changes: Record<string, (endpoint: Endpoint, turn: number) => Promise<unknown>> = {
    async rotations(endpoint, turn) {
      endpoint.overlapping = !endpoint.overlapping && draw(`overlap ${turn}`, 2) === 0
      const { secret } = await call('POST', endpoint, '/rotate-secret', {
        overlap_seconds: endpoint.overlapping ? 3600 : 0,
      })
      endpoint.secrets.unshift(secret)
    },
    async pauses(endpoint) {
      await call('PATCH', endpoint, '', { paused: true })
      await sleep(LASTS_MS)
      await call('PATCH', endpoint, '', { paused: false })
    },
    async 'bursts of 429'(endpoint) {
      // A paced endpoint has too little traffic to win its rate back.
      endpoint.school.endpoints[0]!.busyUntil = Date.now() + LASTS_MS
    },
    async 'deleted endpoints'({ school }, turn) {
      const endpoint = await addEndpoint(world, school, 0, { ordered: draw(`ordered ${turn}`, 2) === 0 })
      await sleep(LASTS_MS)
      await call('PATCH', endpoint, '', { paused: true })
      await sleep(LASTS_MS)
      await call('DELETE', endpoint)
      endpoint.deletedAt = tally.counts.expected
    },
    /** Each has the id of the one before, and must get none of its events. */
    async 'erased partners'() {
      const school = await addSchool(world, 'short-lived')
      await addEndpoint(world, school, 0)
      await publishEvents(world, [school], 100)
      await cluster.call('DELETE', `/platform/partners/${school.id}`)
    },
    async 'top-ups'(_, turn) {
      const school = pick(
        `payer ${turn}`,
        schools.filter(({ paidSeconds }) => (paidSeconds ?? 0) >= AMPLE_SECONDS),
      )
      const topUp = { seconds: 1 + draw(`top-up ${turn}`, 10_000), idempotency_key: String(turn) }
      await cluster.call('POST', `/platform/partners/${school.id}/balance/top-ups`, topUp)
      school.paidSeconds! += topUp.seconds
    },
  }

  const endpoints = schools.flatMap((school) => school.endpoints)
  let turn = 0
  for (; !isOver(); turn++) {
    for (const [name, change] of Object.entries(changes)) await change(pick(`${name} ${turn}`, endpoints), turn)
  }
  return `${turn} each of ${Object.keys(changes).join(', ')}`
}
