import { beforeAll, expect, test, vi } from 'vitest'
import { addCaller, startRuntime } from '@/e2e/support/runtime'
import { sampleOf } from '@/lib/contract/catalog'
import { publishBatch } from '@/lib/service/publish-events'
import { db, transaction } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { createEndpoint } from '@/lib/webhooks/endpoints/create-endpoint'
import { lockLeasing } from './lease-new-deliveries'
import { lockEndpoints } from './lock-endpoints'
import { recordAndClaim } from './record-and-claim'

const leasedBy = new Map()

beforeAll(async () => {
  const { close } = await startRuntime()
  runtime().engine.offer = () => ({ most: 25, send: (leased) => leasedBy.set(leased.claim.endpointId, leased) })
  return close
})

async function addEndpoint(maxInFlight: number) {
  const caller = await addCaller()
  const { id } = await createEndpoint(caller, { url: 'https://127.0.0.1/', max_in_flight: maxInFlight })
  const eventsOf = (count) =>
    Array(count).fill({ ...sampleOf('balance.low', new Date()), partner_id: caller.partnerId })
  return {
    id,
    eventsOf,
    /** Gives what the publish leased. */
    async publish(count: number) {
      leasedBy.delete(id)
      await publishBatch(eventsOf(count))
      return leasedBy.get(id)
    },
    claim: () => recordAndClaim({ endpointId: id, takeFinished: () => [], wantsMore: () => true }),
    countLeases: () => db().lease.count({ where: { endpointId: id } }),
  }
}

test('a publish leases what fits, oldest first, and just as a claim would have given it', async () => {
  const endpoint = await addEndpoint(3)
  const first = await endpoint.publish(1)
  const second = await endpoint.publish(4)
  expect([first.claim.spareOf, second.claim.spareOf]).toEqual([3, undefined])
  expect(await endpoint.publish(1)).toBeUndefined()
  expect(await endpoint.countLeases()).toBe(3)

  await db().lease.deleteMany({ where: { endpointId: endpoint.id } })
  await db().delivery.updateMany({ where: { endpointId: endpoint.id }, data: { nextAttemptAt: new Date(0) } })
  const timeless = (delivery) => ({ ...delivery, acceptedAt: 0 })
  expect([...first.claimed, ...second.claimed].map(timeless)).toEqual((await endpoint.claim()).claimed.map(timeless))
})

test('the shortest lists fill the offer, and every endpoint with a delivery left over is woken', async () => {
  const wake = vi.spyOn(runtime().engine, 'wake')
  const [long, short, narrow] = [await addEndpoint(30), await addEndpoint(30), await addEndpoint(2)]
  await publishBatch([...long.eventsOf(20), ...short.eventsOf(4), ...narrow.eventsOf(3)])
  expect(await Promise.all([long, short, narrow].map((one) => one.countLeases()))).toEqual([0, 4, 2])
  expect(wake.mock.calls.map(([ids]) => ids.toSorted())).toEqual([[long.id, narrow.id].sort()])
})

test.each([
  { paused: true },
  { timeoutsInARow: 1 },
  { nextStartAt: new Date(Date.now() + 3_600_000) },
  { orderingId: 'some' },
  { maxPerSecond: 100 },
])('an endpoint with %o is left to a claim', async (data) => {
  const endpoint = await addEndpoint(3)
  await db().endpoint.update({ where: { id: endpoint.id }, data })
  expect(await endpoint.publish(1)).toBeUndefined()
  expect(await endpoint.countLeases()).toBe(0)
})

test.each([
  ['that is being claimed is left to the next claim', lockLeasing, 0],
  ['whose attempts are being recorded is leased for', lockEndpoints, 1],
])('one %s, and the publish does not wait', async (_name, lock, leases) => {
  const endpoint = await addEndpoint(3)
  let unlock
  await new Promise<void>((locked) => {
    void transaction((tx) => lock(tx, [endpoint.id]).then(() => new Promise((end) => ((unlock = end), locked()))))
  })
  await endpoint.publish(1)
  unlock()
  expect(await endpoint.countLeases()).toBe(leases)
})

test('publishes that race with claims never pass max_in_flight', async () => {
  const endpoint = await addEndpoint(4)
  await endpoint.publish(20)
  for (let round = 0; round < 40; round++) {
    await db().lease.deleteMany({ where: { endpointId: endpoint.id } })
    const late = new Promise((resolve) => setTimeout(resolve, round % 4))
    await Promise.all([endpoint.publish(3), late.then(endpoint.claim)])
    expect(await endpoint.countLeases()).toBe(4)
  }
})
