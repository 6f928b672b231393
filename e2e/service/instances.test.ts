import { afterAll, beforeAll, expect, test } from 'vitest'
import { apiClient, joined } from '../support/api'
import { connectPartner, idsOf } from '../support/connect'
import { startService, type Service } from '../support/service'

let instances: [Service, Service]
beforeAll(async () => {
  const first = await startService({ database: 'postgres', env: { DELIVERY_TIMEOUT: '6s' } })
  instances = [first, await startService({ env: first.env })]
})
afterAll(() => Promise.all(instances.map((instance) => instance.remove())))

/** Publishes through both instances at once, so that both are woken for the same endpoint. */
async function publishRacing(partnerId: string, rounds: number) {
  const publishers = [...instances, ...instances].map(async ({ platform }, place) => {
    const events = []
    for (let round = 0; round < rounds; round++) {
      // Unequal batches take unequal times to commit, which is what would let a lower id commit later.
      const batch = Array.from({ length: place === 0 ? 30 : 1 }, () => joined(partnerId))
      events.push(...(await platform.post('/platform/events/batch', { events: batch })).events)
    }
    return events
  })
  return idsOf((await Promise.all(publishers)).flat()).sort((a, b) => a - b)
}

test('racing claims never pass max_in_flight, and send nothing twice', async () => {
  const { api, path, partner, receiver, received } = await connectPartner(instances[0], (_request, response) =>
    setTimeout(() => response.end(), 10),
  )
  await api.patch(path, { max_in_flight: 5 })
  const ids = await publishRacing(partner.id, 15)
  await expect.poll(received).toEqual(ids)
  expect(receiver.peakOpen).toBeLessThanOrEqual(5)
  expect(receiver.requests).toHaveLength(ids.length)
})

test('racing publishes never make the feed skip', async () => {
  const partner = await instances[0].addPartner()
  const readers = instances.map(({ url }) => apiClient(url, partner.key))
  let publishing = true
  const published = publishRacing(partner.id, 60).finally(() => (publishing = false))
  const read: number[] = []
  for (let turn = 0, last = false; !last; turn++) {
    const over = !publishing
    const { status, body } = await readers[turn % 2]!.call('GET', `/events?limit=1000&after=${read.at(-1) ?? 0}`)
    if (status === 429) continue
    read.push(...idsOf(body.data))
    last = over && !body.data.length
  }
  expect(read).toEqual(await published)
})

test('racing repeats of one Idempotency-Key rotate once, and all get that secret', async () => {
  const { api, partner, path } = await connectPartner(instances[0])
  const answers = await Promise.all(
    [...instances, ...instances, ...instances].map(({ url }) =>
      apiClient(url, partner.key).call('POST', `${path}/rotate-secret`, {}, { 'Idempotency-Key': 'k' }),
    ),
  )
  expect(answers.map(({ body }) => body)).toEqual(Array(6).fill(await api.get(`${path}/secret`)))
})

test('an answer that takes nearly the whole timeout is asked for once', async () => {
  const { partner, receiver, settled } = await connectPartner(instances[0], (_request, response) =>
    setTimeout(() => response.end(), 5000),
  )
  expect((await settled((await partner.publish()).id, 'delivered')).attempt_count).toBe(1)
  expect(receiver.requests).toHaveLength(1)
})
