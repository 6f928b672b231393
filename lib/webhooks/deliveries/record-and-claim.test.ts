import { afterAll, beforeAll, expect, test } from 'vitest'
import { addCaller, startRuntime } from '@/e2e/support/runtime'
import { sampleOf } from '@/lib/contract/catalog'
import { createEndpoint } from '@/lib/webhooks/endpoints/create-endpoint'
import { publishBatch } from '@/lib/webhooks/events/publish-events'
import { db } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import type { Finished } from './attempt-delivery'
import { getDelivery } from './get-delivery'
import { resendDelivery } from './resend-delivery'
import { recordAndClaim, type ClaimResult } from './record-and-claim'

let opened: Awaited<ReturnType<typeof startRuntime>>
beforeAll(async () => {
  opened = await startRuntime()
})
afterAll(() => opened.close())

async function endpointWith(count: number) {
  const caller = await addCaller()
  const { partnerId } = caller
  const { id: endpointId } = await createEndpoint(caller, { url: 'https://127.0.0.1/' })
  await publishBatch(Array(count).fill({ ...sampleOf('webhook.test', new Date()), partner_id: partnerId }))
  return {
    partnerId,
    commit: (...finished: Finished[]) => recordAndClaim({ endpointId, takeFinished: () => finished, mostOpen: () => 100 }),
    expireLeases: () => db().lease.updateMany({ where: { endpointId }, data: { expiresAt: new Date(0) } }),
    dropLeases: () => db().lease.deleteMany({ where: { endpointId } }),
    makeDue: () => db().delivery.updateMany({ where: { endpointId }, data: { nextAttemptAt: new Date(0) } }),
  }
}

function finish({ claim, claimed }: ClaimResult, statusCode: number): Finished {
  const error = statusCode === 200 ? null : 'http_status'
  const outcome = {
    statusCode,
    error,
    ip: null,
    responseBody: '',
    errorCode: null,
    location: null,
    retryAfter: null,
  } as const
  const attempt = { outcome, url: claim!.target.url, signature: '', startedAt: Date.now(), durationMs: 1 }
  return { claim: claim!, deliveryId: claimed[0]!.id, attempt }
}

const seconds = ({ nextDueInMs }: ClaimResult) => Math.ceil(nextDueInMs! / 10_000) * 10

test('claims racing on separate connections never pass the cap', async () => {
  const { commit, dropLeases } = await endpointWith(50)
  for (let round = 0; round < 50; round++) {
    // With the batcher forgotten each time, every call is a transaction of its own, as on separate instances.
    const results = await Promise.all([1, 2, 3].map(() => (runtime().shared.clear(), commit())))
    expect(results.flatMap(({ claimed }) => claimed)).toHaveLength(10)
    await dropLeases()
  }
})

test('by default the waits are those published, and the ninth failure is the last', async () => {
  const { partnerId, commit, makeDue } = await endpointWith(1)
  const waits = []
  for (let attempt = 1; attempt < 9; attempt++) {
    waits.push(seconds(await commit(finish(await commit(), 500))))
    await makeDue()
  }
  expect(waits).toEqual([30, 120, 600, 1800, 3600, 10_800, 21_600, 43_200])
  const last = finish(await commit(), 500)
  expect((await commit(last)).nextDueInMs).toBeNull()
  expect(await getDelivery(partnerId, last.deliveryId)).toMatchObject({ status: 'undelivered', attempt_count: 9 })
})

test('a failure under a lease that ran out costs no attempt, and a stale result cannot overwrite a newer claim', async () => {
  const { partnerId, commit, expireLeases } = await endpointWith(1)
  const first = await commit()
  await expireLeases()
  const second = await commit(finish(first, 500))
  expect(second.claimed).toMatchObject([{ number: 1 }])
  await commit(finish(first, 200))
  expect(await getDelivery(partnerId, first.claimed[0]!.id)).toMatchObject({ status: 'pending', attempts: [] })

  const done = finish(second, 200)
  await commit(done)
  await commit(done)
  expect(await getDelivery(partnerId, done.deliveryId)).toMatchObject({ status: 'delivered', attempt_count: 1 })
})

test('a resend during an attempt sends nothing twice, and restarts the schedule', async () => {
  const { partnerId, commit, makeDue } = await endpointWith(1)
  await commit(finish(await commit(), 500))
  await makeDue()
  const open = await commit()
  await resendDelivery(partnerId, open.claimed[0]!.id)
  expect((await commit()).claimed).toEqual([])
  expect(seconds(await commit(finish(open, 500)))).toBe(30)
})
