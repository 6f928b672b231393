import type { ServerResponse } from 'node:http'
import { beforeAll, describe, expect, test, vi } from 'vitest'
import { deleteEndpoint } from '@/lib/webhooks/deliveries/delete-endpoint'
import { recoverEndpoint } from '@/lib/webhooks/deliveries/recover-endpoint'
import { resendDelivery } from '@/lib/webhooks/deliveries/resend-delivery'
import { getEndpoint } from '@/lib/webhooks/endpoints/read-endpoints'
import { updateEndpoint } from '@/lib/webhooks/endpoints/update-endpoint'
import { sendTestEvent } from '@/lib/webhooks/events/send-test-event'
import { createEmbeddedEngine } from '@/lib/service/runner/create-embedded-engine'
import { db } from '@/lib/system/database'
import type { Job } from '@/lib/system/job'
import { runtime, type Engine } from '@/lib/system/runtime'
import { addSchool } from '../support/in-process-school'
import { inngestOnTestEngine } from '../support/inngest-test-engine'
import { startPgBouncer } from '../support/pgbouncer'
import { verifiesWithStripe, type Handler } from '../support/receiver'
import { answering, limitingTo } from '../support/receiver-answers'
import { startRuntime } from '../support/runtime'

/** `tick` looks for lost work. The embedded engine needs none: it has a timer of its own. */
const engines: Record<string, () => { engine: Engine; tick(): unknown }> = {
  embedded: () => ({ engine: createEmbeddedEngine(), tick() {} }),
  inngest() {
    const engine = inngestOnTestEngine()
    return { engine, tick: engine.reconcile }
  },
}

const fail: Handler = (_request, response) => response.writeHead(500).end()

/** Answers nothing until released. */
function holder() {
  const held: ServerResponse[] = []
  const hold: Handler = (_request, response) => held.push(response)
  return { held, hold, release: () => held.splice(0).forEach((response) => response.end()) }
}

describe.each([
  ['embedded', 'directly'],
  ['inngest', 'directly'],
  ['embedded', 'through PgBouncer'],
])('the %s engine, connected %s', (name, way) => {
  const job = { name: 'count', everyMs: 100, run: vi.fn<Job['run']>().mockResolvedValue(undefined) }
  const { engine, tick } = engines[name]!()
  const ticking =
    <Value>(read: () => Value) =>
    async () => {
      await tick()
      return read()
    }
  let service: Awaited<ReturnType<typeof startRuntime>>
  beforeAll(async () => {
    const env = { RETRY_SCHEDULE: '300ms,600ms', DELIVERY_TIMEOUT: '1m', LOG_LEVEL: 'silent' }
    const pooler = way === 'directly' ? undefined : await startPgBouncer()
    service = await startRuntime({ engine, env: { ...env, ...(pooler && { DATABASE_URL: pooler.url }) }, jobs: [job] })
    return () => service.close().finally(pooler?.stop)
  })

  test('delivers a signed event once', async () => {
    const { receiver, endpoint, publish, states } = await addSchool()
    const [event] = await publish()
    await expect.poll(states).toEqual(['delivered 1'])
    expect(receiver.requests.map((request) => request.event)).toEqual([event])
    expect(verifiesWithStripe(receiver.requests[0]!, endpoint.secret)).toBe(true)
  })

  test('retries no sooner than the schedule says, gives up at its end, and resends on request', async () => {
    const { receiver, caller, publish, states, deliveries } = await addSchool(fail)
    await publish()
    await expect.poll(states).toEqual(['undelivered 3'])
    const [first = 0, second = 0, third = 0] = receiver.requests.map(({ at }) => at)
    expect(second - first).toBeGreaterThanOrEqual(300)
    expect(third - second).toBeGreaterThanOrEqual(600)

    receiver.respond()
    await resendDelivery(caller.partnerId, Number((await deliveries())[0]!.id))
    await expect.poll(states).toEqual(['delivered 4'])
  })

  test("a new event does not wait for an older one's retry, and recovery cuts that wait short", async () => {
    const { receiver, caller, endpoint, publish, states } = await addSchool(
      answering(429, '', { 'retry-after': '3600' }),
    )
    await publish()
    await expect.poll(states).toEqual(['pending 1'])
    receiver.respond()
    // The test ends the hold, but not the refused event's own wait.
    await sendTestEvent(caller.partnerId, {})
    await expect.poll(states).toEqual(['pending 1', 'delivered 1'])
    await publish()
    await expect.poll(states).toEqual(['pending 1', 'delivered 1', 'delivered 1'])
    await recoverEndpoint(caller, endpoint.id, new Date(0))
    await expect.poll(states).toEqual(['delivered 2', 'delivered 1', 'delivered 1'])
  })

  test('a hold spends no attempt, lets tests through, and ends with a delivered one or a new URL', async () => {
    const refuse = answering(503, '', { 'retry-after': '3600' })
    const { receiver, caller, endpoint, publish, states } = await addSchool(refuse, { max_in_flight: 1 })
    await publish(2)
    await expect.poll(states).toEqual(['pending 1', 'pending 0'])
    await sendTestEvent(caller.partnerId, {})
    await expect.poll(ticking(states)).toEqual(['pending 1', 'pending 0', 'pending 1'])
    const { health } = await getEndpoint(caller.partnerId, endpoint.id)
    expect(health.status).toBe('failing')
    expect(Date.parse(health.held_until!)).toBeGreaterThan(Date.now() + 3_000_000)

    receiver.respond()
    await sendTestEvent(caller.partnerId, {})
    await expect.poll(states).toEqual(['pending 1', 'delivered 1', 'pending 1', 'delivered 1'])

    const lastTwo = async () => (await states()).slice(4)
    receiver.respond(refuse)
    await publish(2)
    await expect.poll(lastTwo).toEqual(['pending 1', 'pending 0'])
    receiver.respond()
    const moved = await updateEndpoint(caller, endpoint.id, { url: `${receiver.url}/new` })
    expect(moved.health).toMatchObject({ held_until: null, pace_per_second: null })
    await expect.poll(lastTwo).toEqual(['pending 1', 'delivered 1'])
  })

  test('a receiver that takes 10 a second gets everything, but for the event that it always refuses', async () => {
    const limited = limitingTo(10)
    const { receiver, publish, deliveries } = await addSchool((request, response) =>
      (request.event.id === receiver.requests[0]!.event.id ? answering(429) : limited)(request, response),
    )
    await publish(30)
    const count = async (status: string) => (await deliveries()).filter((one) => one.status === status).length
    await expect.poll(() => count('delivered'), { timeout: 60_000 }).toBe(29)
    expect(receiver.requests.length).toBeLessThan(50)
  })

  test('racing publishes all arrive once, never past max_in_flight', async () => {
    const { receiver, publish, states } = await addSchool((_request, response) => setTimeout(() => response.end(), 5), {
      max_in_flight: 3,
    })
    const publishers = Array.from({ length: 4 }, async () => {
      for (let round = 0; round < 10; round++) await publish(3)
    })
    await Promise.all(publishers)
    await expect.poll(states).toEqual(Array(120).fill('delivered 1'))
    expect(receiver.requests).toHaveLength(120)
    expect(receiver.peakOpen).toBeLessThanOrEqual(3)
  })

  test("a hanging request holds up neither its endpoint's next event nor another partner", async () => {
    const { held, hold, release } = holder()
    const [hanging, healthy] = [await addSchool(hold), await addSchool()]
    await hanging.publish()
    await expect.poll(() => held).toHaveLength(1)
    hanging.receiver.respond()
    await Promise.all([hanging.publish(), healthy.publish()])
    await expect.poll(hanging.states).toEqual(['pending 0', 'delivered 1'])
    await expect.poll(healthy.states).toEqual(['delivered 1'])
    release()
    await expect.poll(hanging.states).toEqual(['delivered 1', 'delivered 1'])
  })

  test('a paused endpoint keeps its work until it is resumed, and a deleted one gets none', async () => {
    const [resumed, deleted, witness] = [await addSchool(), await addSchool(), await addSchool()]
    for (const { caller, endpoint, publish } of [resumed, deleted]) {
      await updateEndpoint(caller, endpoint.id, { paused: true })
      await publish(2)
    }
    await witness.publish()
    await expect.poll(ticking(witness.states)).toEqual(['delivered 1'])
    expect(resumed.receiver.requests).toEqual([])

    await deleteEndpoint(deleted.caller, deleted.endpoint.id)
    await updateEndpoint(resumed.caller, resumed.endpoint.id, { paused: false })
    await expect.poll(resumed.states).toEqual(['delivered 1', 'delivered 1'])
    expect(await deleted.states()).toEqual(['cancelled 0', 'cancelled 0'])
    expect(deleted.receiver.requests).toEqual([])
  })

  test('a lost wake is made good', async () => {
    const { publish, states } = await addSchool()
    const { engine } = runtime()
    vi.spyOn(engine, 'offer').mockReturnValueOnce(null)
    const wake = vi.spyOn(engine, 'wake').mockImplementationOnce(() => {})
    await publish()
    expect(wake).toHaveBeenCalledOnce()
    await expect.poll(ticking(states)).toEqual(['delivered 1'])
  })

  test("a dead instance's claim is waited out, and costs no attempt", async () => {
    const { receiver, caller, endpoint, publish, states, deliveries } = await addSchool()
    await updateEndpoint(caller, endpoint.id, { paused: true })
    await publish()
    const expiresAt = new Date(Date.now() + 700)
    const deliveryId = (await deliveries())[0]!.id
    await db().lease.create({ data: { endpointId: endpoint.id, deliveryId, token: 'dead', expiresAt } })
    await updateEndpoint(caller, endpoint.id, { paused: false })
    await expect.poll(states).toEqual(['delivered 1'])
    expect(receiver.requests[0]!.at).toBeGreaterThanOrEqual(expiresAt.getTime())
  })

  test('a periodic job goes on after it has failed', async () => {
    job.run.mockClear().mockRejectedValueOnce(new Error('no luck'))
    await expect.poll(ticking(() => job.run.mock.calls.length)).toBeGreaterThanOrEqual(2)
  })

  test('a stop finishes and records what is in flight, and starts nothing more', async () => {
    const { held, hold, release } = holder()
    const { publish, states } = await addSchool(hold, { max_in_flight: 1 })
    await publish(2)
    await expect.poll(() => held).toHaveLength(1)
    expect(engine.isAlive()).toBe(true)
    const stopped = service.drain()
    release()
    await stopped
    expect(await states()).toEqual(['delivered 1', 'pending 0'])
    expect(job.run.mock.lastCall?.[0].aborted).toBe(true)
  })
})
