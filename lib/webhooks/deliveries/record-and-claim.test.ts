import { afterAll, beforeAll, expect, test } from 'vitest'
import { addCaller, startRuntime } from '@/e2e/support/runtime'
import { sampleOf } from '@/lib/contract/catalog'
import type { NewEndpoint } from '@/lib/contract/endpoints'
import { createEndpoint } from '@/lib/webhooks/endpoints/create-endpoint'
import { updateEndpoint } from '@/lib/webhooks/endpoints/update-endpoint'
import { publishBatch } from '@/lib/service/publish-events'
import { sendTestEvent } from '@/lib/webhooks/events/send-test-event'
import { db } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import type { Finished } from './attempt-delivery'
import { findDueEndpoints } from './find-due-endpoints'
import { getDelivery } from './get-delivery'
import { resendDelivery } from './resend-delivery'
import type { ClaimResult } from './claim-within-flows'
import { recordAndClaim } from './record-and-claim'

let opened: Awaited<ReturnType<typeof startRuntime>>
beforeAll(async () => {
  opened = await startRuntime()
})
afterAll(() => opened.close())

async function endpointWith(count: number, settings: Partial<NewEndpoint> = {}) {
  const caller = await addCaller()
  const { partnerId } = caller
  const { id: endpointId } = await createEndpoint(caller, { url: 'https://127.0.0.1/', ...settings })
  const publish = async (size: number) =>
    (await publishBatch(Array(size).fill({ ...sampleOf('balance.low', new Date()), partner_id: partnerId }))).events
  const commit = (...finished: Finished[]) =>
    recordAndClaim({ endpointId, takeFinished: () => finished, wantsMore: () => true })
  return {
    caller,
    partnerId,
    endpointId,
    events: await publish(count),
    publish,
    commit,
    /** With the batcher forgotten each time, every call is a transaction of its own, as on separate instances. */
    race: async () =>
      (await Promise.all([1, 2, 3].map(() => (runtime().shared.delete('delivery commits'), commit())))).flatMap(
        ({ claimed }) => claimed,
      ),
    expireLeases: () => db().lease.updateMany({ where: { endpointId }, data: { expiresAt: new Date(0) } }),
    dropLeases: () => db().lease.deleteMany({ where: { endpointId } }),
    makeDue: () => db().delivery.updateMany({ where: { endpointId }, data: { nextAttemptAt: new Date(0) } }),
  }
}

/** With no status, the attempt timed out. */
function finish({ claim, claimed }: ClaimResult, statusCode: number | null, place = 0): Finished {
  const outcome = {
    statusCode,
    error: statusCode === 200 ? null : statusCode ? 'http_status' : 'timeout',
    ip: null,
    responseBody: '',
    errorCode: null,
    location: null,
    retryAfter: statusCode === 429 ? '600' : null,
  } as const
  const attempt = { outcome, url: claim!.target.url, signature: '', startedAt: Date.now(), durationMs: 1 }
  return { claim: claim!, deliveryId: claimed[place]!.id, test: claimed[place]!.test, attempt }
}

const finishAll = (result: ClaimResult, statusCode: number | null) =>
  result.claimed.map((_delivery, place) => finish(result, statusCode, place))
const eventIds = ({ claimed }: ClaimResult) => claimed.map(({ eventId }) => eventId)
const idsOf = (events: { id: number }[]) => events.map(({ id }) => id)

const seconds = ({ nextDueInMs }: ClaimResult) => Math.ceil(nextDueInMs! / 10_000) * 10

test('claims racing on separate connections never pass the cap', async () => {
  const { race, dropLeases } = await endpointWith(50)
  for (let round = 0; round < 50; round++) {
    expect(await race()).toHaveLength(10)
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

test('a hold and a pace bind every instance, and only a test makes a held endpoint due', async () => {
  const { partnerId, endpointId, commit, race } = await endpointWith(30)
  expect(seconds(await commit(...finishAll(await commit(), 429)))).toBe(600)
  expect(await race()).toEqual([])
  expect(await findDueEndpoints()).not.toContain(endpointId)
  await sendTestEvent(partnerId, {})
  expect(await findDueEndpoints()).toContain(endpointId)
  expect(await race()).toMatchObject([{ test: true }])

  const throttle = { heldUntil: Date.now(), perSecond: 0.01, limit: null, taken: 0, refusingSince: null }
  await db().endpoint.update({ where: { id: endpointId }, data: { throttle, nextStartAt: new Date(0) } })
  expect(await race()).toMatchObject([{ test: false, number: 1 }])
})

test("a former URL's refusal does not hold the new one", async () => {
  const { caller, endpointId, commit } = await endpointWith(2, { max_in_flight: 1 })
  const open = await commit()
  await updateEndpoint(caller, endpointId, { url: 'https://127.0.0.1/new' })
  expect((await commit(finish(open, 429))).claimed).toHaveLength(1)
})

test('an endpoint that times out gets one request at a time, and tests, until it answers', async () => {
  const { partnerId, commit, race } = await endpointWith(30)
  const probe = await commit(...finishAll(await commit(), null))
  expect([probe.claimed.length, await race()]).toEqual([1, []])
  await sendTestEvent(partnerId, {})
  expect(await race()).toMatchObject([{ test: true }])
  expect((await commit(finish(probe, 500))).claimed).toHaveLength(9)
})

test('beside a backlog a test goes first, and new events get half of the slots', async () => {
  const { partnerId, events, publish, commit } = await endpointWith(100, { max_in_flight: 5 })
  const open = await commit()
  expect(eventIds(open)).toEqual(idsOf(events.slice(0, 5)))
  const news = await publish(10)
  const { id } = await sendTestEvent(partnerId, {})
  const next = await commit(...finishAll(open, 200))
  expect(eventIds(next)).toEqual([id, ...idsOf(events.slice(5, 7)), ...idsOf(news.slice(-2))])
})

test('one slot goes to new events and the backlog alternately', async () => {
  const { events, publish, commit } = await endpointWith(10, { max_in_flight: 1 })
  const news = await publish(10)
  const sent = []
  for (let open = await commit(); sent.length < 4; open = await commit(finish(open, 200))) sent.push(...eventIds(open))
  expect(sent).toEqual(idsOf([news[9]!, events[0]!, news[8]!, events[1]!]))
})

test('old events that fall due after a new one, as in a recovery, stay behind it and keep their order', async () => {
  const { partnerId, endpointId, events, publish, commit } = await endpointWith(50, { max_in_flight: 4 })
  await db().event.updateMany({ where: { partnerId }, data: { acceptedAt: new Date(0) } })
  const news = await publish(1)
  await db().$executeRaw`
    UPDATE deliveries SET next_attempt_at = now() WHERE endpoint_id = ${endpointId}
      AND event_id BETWEEN ${events[25]!.id} AND ${events[49]!.id}`
  expect(eventIds(await commit())).toEqual(idsOf([...events.slice(0, 3), ...news]))
})
