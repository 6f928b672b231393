import { test } from 'vitest'
import { joined } from '../support/api'
import { BOTH, reporter } from '../support/lessons'
import { query } from '../support/postgres'
import { verifiesWithStripe } from '../support/receiver'
import { testThatInngestDidAll, useCluster } from './use-cluster'

const cluster = useCluster()

test.concurrent('retries wait in step.sleep', async (context) => {
  const { expect } = context
  const { receiver, partner, endpoint, pending } = await cluster.connect(context, (_request, response) =>
    response.writeHead(receiver.requests.length < 3 ? 500 : 204).end(),
  )
  await partner.publish()
  await expect.poll(pending).toBe(0)

  const sleeps = cluster.calls
    .filter(({ endpointId }) => endpointId === endpoint.id)
    .flatMap(({ operations }) => operations.filter(({ op }) => op === 'Sleep').map(({ name }) => name))
  const gaps = receiver.requests.slice(1).map(({ at }, index) => at - receiver.requests[index]!.at)
  console.log(`Waits of 3 s and 5 s: slept ${sleeps.join(', ')}; attempts came ${gaps.join(' and ')} ms apart.`)
  expect(sleeps.length).toBeGreaterThanOrEqual(2)
  expect(gaps[0]).toBeGreaterThanOrEqual(3000)
  expect(gaps[1]).toBeGreaterThanOrEqual(5000)
  expect(receiver.requests.map((request) => verifiesWithStripe(request, endpoint.secret))).toEqual([true, true, true])
})

test.concurrent('max_in_flight holds across instances', async (context) => {
  const { expect } = context
  const { receiver, partner, endpoint, pending, arrived } = await cluster.connect(context, (_request, response) =>
    setTimeout(() => response.end(), 200),
  )
  await partner.api.patch(`/endpoints/${endpoint.id}`, { max_in_flight: 3 })
  const attemptsBy = () =>
    cluster.services.map(
      ({ output }) =>
        output()
          .split('\n')
          .filter((line) => line.includes(endpoint.id) && line.includes('"attempt"')).length,
    )

  let published = 0
  do {
    await Promise.all(
      cluster.services.map(({ platform }) =>
        platform.post('/platform/events/batch', { events: Array.from({ length: 45 }, () => joined(partner.id)) }),
      ),
    )
    published += 90
    await expect.poll(pending).toBe(0)
  } while (published < 900 && attemptsBy().includes(0))

  console.log(`max_in_flight 3: at most ${receiver.peakOpen} open; the instances sent ${attemptsBy().join(' and ')}.`)
  expect(attemptsBy()).not.toContain(0)
  expect(receiver.peakOpen).toBe(3)
  expect([receiver.requests.length, arrived().size]).toEqual([published, published])
})

test.concurrent('the reconciler wakes an endpoint that nobody announced', async (context) => {
  const { expect } = context
  const { partner, endpoint, pending } = await cluster.connect(context)
  await partner.api.patch(`/endpoints/${endpoint.id}`, { paused: true })
  await partner.publish()
  const unannouncedAt = Date.now()
  await query(cluster.databaseUrl, 'UPDATE endpoints SET paused = false WHERE id = $1', [endpoint.id])
  await expect.poll(pending).toBe(0)

  console.log(`Unannounced work was delivered after ${Math.round((Date.now() - unannouncedAt) / 1000)} s.`)
})

test.concurrent("the service's own job ends an empty lesson, and Inngest delivers that", async (context) => {
  const { partner, receiver } = await cluster.connect(context)
  const report = reporter(cluster.services[0]!.platform, partner.id, 'lesson-1', Date.now())
  await report(-2, BOTH)
  await report(0, [])
  const ends = () => receiver.requests.filter(({ event }) => event.type === 'lesson.ended')
  await context.expect.poll(ends).toHaveLength(1)
  const { at, event } = ends()[0]!
  console.log(`lesson.ended came ${Math.round((at - Date.parse(event.created_at)) / 1000)} s after its time.`)
})

test.concurrent('/api/inngest refuses whatever is not signed', async ({ expect }) => {
  for (const method of ['GET', 'PUT', 'POST']) {
    const body = method === 'GET' ? undefined : '{}'
    expect((await fetch(`${cluster.services[0]!.url}/api/inngest`, { method, body })).status).toBe(401)
  }
})

testThatInngestDidAll(cluster)
