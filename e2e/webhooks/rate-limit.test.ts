import { beforeAll, describe, expect, test } from 'vitest'
import { createEmbeddedEngine } from '@/lib/service/runner/create-embedded-engine'
import { db } from '@/lib/system/database'
import { getEndpoint } from '@/lib/webhooks/endpoints/read-endpoints'
import { rotateSecret } from '@/lib/webhooks/endpoints/secrets'
import { updateEndpoint } from '@/lib/webhooks/endpoints/update-endpoint'
import { sendTestEvent } from '@/lib/webhooks/events/send-test-event'
import { addSchool } from '../support/in-process-school'
import { inngestOnTestEngine } from '../support/inngest-test-engine'
import { startRuntime } from '../support/runtime'

/** Starts are stored in whole milliseconds, so a gap may read one short. */
async function gapsOf(endpointId: string) {
  const attempts = await db().attempt.findMany({ where: { delivery: { endpointId } }, orderBy: { startedAt: 'asc' } })
  return attempts.slice(1).map(({ startedAt }, place) => startedAt - attempts[place].startedAt + 1)
}

describe.each([
  ['embedded', createEmbeddedEngine],
  ['inngest', inngestOnTestEngine],
])('on the %s engine', (_name, createEngine) => {
  beforeAll(async () => (await startRuntime({ engine: createEngine(), env: { RETRY_SCHEDULE: '1ms' } })).close)

  test('first attempts, retries and tests all keep their distance, and a line keeps its order', async () => {
    const { receiver, caller, endpoint, publish, states } = await addSchool(undefined, {
      max_per_second: 20,
      ordered: true,
    })
    const seen = new Set()
    receiver.respond(({ event }, response) =>
      response.writeHead(seen.size === seen.add(event.id).size ? 204 : 500).end(),
    )
    const ids = (await publish(4)).map(({ id }) => id)
    await Promise.all([sendTestEvent(caller.partnerId, {}), sendTestEvent(caller.partnerId, {})])
    await expect.poll(states).toEqual(Array(6).fill('delivered 2'))
    expect(Math.min(...(await gapsOf(endpoint.id)))).toBeGreaterThanOrEqual(50)
    const arrivals = receiver.requests.map(({ event }) => event.id).filter((id) => ids.includes(id))
    expect(arrivals).toEqual(ids.flatMap((id) => [id, id]))
  })

  test("a rotation's second request takes a turn of its own", async () => {
    const { receiver, caller, endpoint, publish, states } = await addSchool(undefined, { max_per_second: 10 })
    receiver.respond((_request, response) => response.writeHead(receiver.requests.length % 2 ? 400 : 204).end())
    await rotateSecret(caller, endpoint.id, 3600)
    await publish(3)
    await expect.poll(states).toEqual(Array(3).fill('delivered 1'))
    expect(Math.min(...(await gapsOf(endpoint.id)))).toBeGreaterThanOrEqual(200)
    const first = await db().attempt.findFirst({
      where: { delivery: { endpointId: endpoint.id } },
      orderBy: { startedAt: 'asc' },
    })
    expect(receiver.requests[1].at - first.startedAt + 1).toBeGreaterThanOrEqual(100)
  })

  test('lifting the limit frees the backlog at once', async () => {
    const { caller, endpoint, publish, states } = await addSchool(undefined, { max_per_second: 0.1 })
    await publish(20)
    await expect.poll(states).toContain('delivered 1')
    expect((await getEndpoint(caller.partnerId, endpoint.id)).health.pending).toBeGreaterThan(15)
    await updateEndpoint(caller, endpoint.id, { max_per_second: null })
    await expect.poll(states).toEqual(Array(20).fill('delivered 1'))
  })
})
