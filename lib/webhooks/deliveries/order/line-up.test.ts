import fc from 'fast-check'
import { rmSync } from 'node:fs'
import { beforeAll, describe, expect, test } from 'vitest'
import { copyEmptyDatabase } from '@/e2e/support/empty-database'
import { joinOf, ORDER_WITNESS } from '@/e2e/support/order'
import { addCaller, startRuntime } from '@/e2e/support/runtime'
import { temporaryFolder } from '@/e2e/support/service'
import { sampleOf } from '@/lib/contract/catalog'
import { PLATFORM_ID } from '@/lib/contract/event-types'
import { withPlatformLock } from '@/lib/partners/platform-receiver'
import { eraseEventsAbout } from '@/lib/service/partners/erase-events-about'
import { publishBatch } from '@/lib/service/publish-events'
import { BEGINNING, eraseEventBatch } from '@/lib/service/retention/erase-event-batch'
import { db, transaction } from '@/lib/system/database'
import { createEndpoint } from '@/lib/webhooks/endpoints/create-endpoint'
import { updateEndpoint } from '@/lib/webhooks/endpoints/update-endpoint'
import { emptyOutbox, tellPlatform } from '@/lib/webhooks/events/platform-outbox'
import { sendTestEvent } from '@/lib/webhooks/events/send-test-event'
import { deleteEndpoint } from '../delete-endpoint'
import { findDueEndpoints } from '../find-due-endpoints'
import { recoveryOf } from '../finish-recoveries'
import { getDelivery } from '../get-delivery'
import { listDeliveries } from '../list-deliveries'
import { recordAndClaim } from '../record-and-claim'
import { resendDelivery } from '../resend-delivery'
import { skipDelivery } from '../skip-delivery'
import { eraseUnusedLines } from './erase-unused-lines'
import { finishLiningUp } from './finish-lining-up'

const { signal } = new AbortController()

/** Stands in for an engine: the test says when each open attempt ends, and how. */
async function addEndpoint(settings = {}, given?) {
  const caller = given ?? (await addCaller())
  const { partnerId } = caller
  const { id: endpointId } = await createEndpoint(caller, { url: 'https://127.0.0.1/', ordered: true, ...settings })
  const open = new Map()
  const idOf = async (eventId) => Number((await db().delivery.findFirstOrThrow({ where: { endpointId, eventId } })).id)

  /** Ends these events' attempts with these statuses, and returns the events that are claimed next. */
  async function commit(answers = {}) {
    const finished = Object.entries(answers).map(([eventId, statusCode]) => {
      const { claim, id, test } = open.get(Number(eventId))
      open.delete(Number(eventId))
      const outcome = { statusCode, error: statusCode === 200 ? null : 'http_status', retryAfter: null }
      const attempt = { outcome, url: claim.target.url, signature: '', startedAt: Date.now(), durationMs: 1 }
      return { claim, deliveryId: id, test, attempt }
    })
    const { claim, claimed } = await recordAndClaim({ endpointId, takeFinished: () => finished, wantsMore: () => true })
    for (const delivery of claimed) open.set(delivery.eventId, { claim, ...delivery })
    return claimed.map(({ eventId }) => eventId)
  }

  return {
    caller,
    partnerId,
    endpointId,
    open,
    idOf,
    commit,
    publish: async (...lessons) =>
      (await publishBatch(lessons.map((lesson) => joinOf(partnerId, lesson)))).events.map(({ id }) => id),
    read: async (eventId) => getDelivery(partnerId, await idOf(eventId)),
    skip: async (eventId) => skipDelivery(caller, await idOf(eventId)),
    resend: async (eventId) => resendDelivery(partnerId, await idOf(eventId)),
    change: (changes) => updateEndpoint(caller, endpointId, changes),
    oweRecovery: (nextEventId, lastEventId) =>
      db().recovery.create({
        data: { partnerId, endpointId, nextEventId, lastEventId, eventTypes: ['participant.joined'] },
      }),
    places: () => db().linePlace.count({ where: { partnerId } }),
  }
}

describe.each(['a server', 'the embedded database'])('on %s', (database) => {
  beforeAll(async () => {
    const folder = temporaryFolder()
    if (database !== 'a server') await copyEmptyDatabase(folder)
    const env = { RETRY_SCHEDULE: '1h', ...(database !== 'a server' && { DATABASE_URL: undefined, DATA_DIR: folder }) }
    const { close } = await startRuntime({ env })
    return () => close().then(() => rmSync(folder, { recursive: true }))
  })

  test('a failure holds up its own lesson alone, which shows what it waits for, and wakes no engine', async () => {
    const { partnerId, endpointId, publish, commit, read, skip } = await addEndpoint()
    const [a1, b1, a2, b2, a3] = await publish('a', 'b', 'a', 'b', 'a')
    const { data } = await listDeliveries(partnerId, { limit: 10 })
    expect(data.map(({ waiting_for }) => waiting_for)).toEqual([a2, b1, a1, null, null])
    expect(await commit()).toEqual([a1, b1])
    expect(await commit({ [a1]: 500, [b1]: 200 })).toEqual([b2])
    expect(await commit({ [b2]: 200 })).toEqual([])
    expect(await findDueEndpoints()).not.toContain(endpointId)
    const blocked_by = { event_id: a1, delivery_id: (await read(a1)).id }
    expect(await read(a3)).toMatchObject({ status: 'pending', attempt_count: 0, waiting_for: a2, blocked_by })

    expect(await skip(a2)).toMatchObject({ status: 'cancelled', waiting_for: null, next_attempt_at: null })
    expect([await commit(), (await read(a3)).waiting_for]).toEqual([[], a1])
    await skip(a1)
    expect(await findDueEndpoints()).toContain(endpointId)
    expect(await commit()).toEqual([a3])
    await expect(skip(b1)).rejects.toMatchObject({ code: 'delivery_not_pending' })
  })

  test('balance events are one line, and a test is in none', async () => {
    const { partnerId, commit } = await addEndpoint()
    const samples = ['balance.low', 'balance.exhausted'].map((type) => sampleOf(type, new Date()))
    const [low, exhausted] = (await publishBatch(samples.map((one) => ({ ...one, partner_id: partnerId })))).events
    const tests = [await sendTestEvent(partnerId, {}), await sendTestEvent(partnerId, {})]
    expect(await commit()).toEqual([...tests, low].map(({ id }) => id))
    expect(await commit({ [low.id]: 200 })).toEqual([exhausted.id])
  })

  test("the platform's events are a line for each partner, which is erased with it", async () => {
    const [one, other] = [await addCaller(), await addCaller()]
    await withPlatformLock(async () => {})
    const { commit, places } = await addEndpoint({}, { ...one, partnerId: PLATFORM_ID })
    const data = { balance_seconds: 0, balance_minutes: 0 }
    const news = [one, one, other].map(({ partnerId }) => ({ partnerId, type: 'partner.balance_low', data }))
    await transaction((tx) => tellPlatform(tx, news))
    await emptyOutbox()
    const [first, third] = await commit()
    expect(third - first).toBe(2)
    await transaction((tx) => eraseEventsAbout(tx, one.partnerId, 10))
    expect([await commit(), await places()]).toEqual([[], 1])
  })

  test('a resent event waits for the open request of a later one, and then goes ahead of its retry', async () => {
    const { publish, commit, resend, read } = await addEndpoint()
    const [first, second] = await publish('a', 'a')
    await commit()
    await commit({ [first]: 200 })
    await resend(first)
    expect(await commit()).toEqual([])
    expect(await commit({ [second]: 500 })).toEqual([first])
    expect(await resend(second)).toMatchObject({ waiting_for: first })
    expect(await commit()).toEqual([])
    expect(await commit({ [first]: 200 })).toEqual([second])
    expect((await read(second)).waiting_for).toBeNull()
  })

  test('an attempt that is skipped while open holds its line until it ends, and is recorded', async () => {
    const { publish, commit, skip, read } = await addEndpoint()
    const [a1, b1, a2, b2] = await publish('a', 'b', 'a', 'b')
    await commit()
    await Promise.all([skip(a1), skip(b1)])
    expect(await commit()).toEqual([])
    expect(await commit({ [a1]: 200, [b1]: 500 })).toEqual([a2, b2])
    expect(await read(a1)).toMatchObject({ status: 'delivered', attempt_count: 1 })
    expect(await read(b1)).toMatchObject({ status: 'cancelled', attempt_count: 1, next_attempt_at: null })
  })

  test('nothing overtakes what a recovery has yet to queue', async () => {
    const { endpointId, publish, commit, skip, oweRecovery } = await addEndpoint()
    const [first, second] = await publish('a', 'a')
    await skip(first)
    await oweRecovery(first, second)
    expect(await commit()).toEqual([])
    await recoveryOf(endpointId)()
    expect(await commit()).toEqual([first])
  })

  test('a backlog is lined up in parts when order is switched on, and its lines go when it is switched off', async () => {
    const { caller, endpointId, publish, commit, change, places } = await addEndpoint({ ordered: false })
    const events = await publish(...Array(250).fill('a'), 'b')
    await change({ ordered: true })
    expect([await commit(), await places()]).toEqual([[events[0]], 100])
    await expect.poll(() => finishLiningUp(signal).then(places)).toBe(251)
    expect(await commit()).toEqual([events[250]])
    await eraseUnusedLines(signal)
    expect(await places()).toBe(251)

    await change({ ordered: false })
    expect(await commit()).toEqual(events.slice(1, 9))
    await change({ ordered: true })
    await commit()
    await eraseUnusedLines(signal)
    expect(await places()).toBe(100)
    await deleteEndpoint(caller, endpointId)
    await eraseUnusedLines(signal)
    expect(await places()).toBe(0)
  })

  test('retention spares an event that waits its turn', async () => {
    const { partnerId, publish, commit, skip } = await addEndpoint()
    const [, second] = await publish('a', 'a', 'a')
    await commit()
    await skip(second)
    const batch = { partnerId, before: new Date(Date.now() + 60_000), after: BEGINNING, limit: 10 }
    expect((await transaction((tx) => eraseEventBatch(tx, batch))).erased).toBe(1)
  })

  // The tests above run every statement on the embedded database, where so many steps are slow.
  if (database !== 'a server') return

  test('through seeded steps of every kind, no lease is out of turn, and nothing is left waiting', async () => {
    for (const statement of ORDER_WITNESS) await db().$executeRawUnsafe(statement)
    const school = await addEndpoint({ max_in_flight: 3 })
    const { endpointId, open, commit } = school
    const where = { endpointId }
    const events = await school.publish('0', '0', '1')
    const recent = (n) => events.at(-1 - (n % Math.min(events.length, 12)))
    const answer = (status) => (n) => commit(open.size ? { [[...open.keys()][n % open.size]]: status } : {})
    const kill = () => db().lease.updateMany({ where, data: { expiresAt: new Date(0) } })
    const steps = [
      ...Array(2).fill(async (n) => events.push(...(await school.publish(`${n % 4}`, `${n % 3}`)))),
      ...Array(5).fill(answer(200)),
      ...Array(2).fill(answer(500)),
      (n) => school.resend(recent(n)),
      (n) => school.skip(recent(n)).catch(({ code }) => expect(code).toBe('delivery_not_pending')),
      // It is off for a few steps at a time.
      () => school.change({ ordered: false }),
      (n) => (n % 3 ? recoveryOf(endpointId)() : school.oweRecovery(recent(n), events.at(-1))),
      (n) => (n % 2 ? kill().then(() => open.clear()) : eraseUnusedLines(signal)),
    ]
    const seed = Number(process.env.SEED ?? 14)
    for (const [place, n] of fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 120 }).entries()) {
      if (place % 5 === 0) await school.change({ ordered: true })
      await steps[n % steps.length](n >> 8)
    }

    await school.change({ ordered: true })
    await school.oweRecovery(events[0], events.at(-1))
    while (await recoveryOf(endpointId)());
    for (const { eventId } of await db().delivery.findMany({
      where: { ...where, status: 'pending', everDelivered: true },
    }))
      await school.resend(eventId)
    do await commit(Object.fromEntries([...open.keys()].map((id) => [id, 200])))
    while (open.size)
    expect(
      await db().delivery.count({ where: { ...where, OR: [{ status: 'pending' }, { everDelivered: false }] } }),
    ).toBe(0)
    const witnessed = await db().$queryRaw`SELECT * FROM witnessed`
    expect(witnessed.filter(({ ahead_of }) => ahead_of)).toEqual([])
    expect(witnessed.length).toBeGreaterThan(30)
  })
})
