import { expect, test } from 'vitest'
import { query } from '../support/postgres'
import { useCluster } from './use-cluster'

const cluster = useCluster()
const idsOf = (events: { id: number }[]) => new Set(events.map(({ id }) => id))

async function reportRecovery(what: string, pending: () => Promise<number>) {
  const backAt = Date.now()
  await expect.poll(pending).toBe(0)
  console.log(`${what}: all delivered ${((Date.now() - backAt) / 1000).toFixed(1)} s after Inngest was back.`)
}

test('nothing is lost when Inngest is killed in the middle of a backlog', async (context) => {
  const { receiver, partner, pending, arrived } = await cluster.connect(context, (_request, response) =>
    setTimeout(() => response.end(), 100),
  )
  const events = await partner.publishMany(1000)
  await expect.poll(() => receiver.requests.length).toBeGreaterThan(50)
  await cluster.inngest.kill()
  await expect
    .poll(() => query(cluster.databaseUrl, 'SELECT FROM endpoint_runs WHERE busy_until IS NOT NULL'))
    .toEqual([])
  const left = await pending()
  expect(left).toBeGreaterThan(0)

  await cluster.inngest.start()
  await reportRecovery(`Killed with ${left} of 1,000 left`, pending)
  expect(arrived()).toEqual(idsOf(events))
  expect(receiver.requests).toHaveLength(1000)
})

test('nothing is lost when Inngest is away at publish time', async (context) => {
  const { receiver, partner, pending, arrived } = await cluster.connect(context, undefined, 1)
  const { url, output } = cluster.services[1]!
  const logged = output().length
  await cluster.inngest.kill()
  const events = [await partner.publish(), ...(await partner.publishMany(299))]
  await expect.poll(() => output().slice(logged)).toContain('inngest not reached')
  expect((await fetch(`${url}/api/health`)).status).toBe(200)
  expect(receiver.requests).toEqual([])

  await cluster.inngest.start()
  await reportRecovery('Away for 300 events', pending)
  expect(arrived()).toEqual(idsOf(events))
  expect(output()).not.toContain(cluster.services[1]!.env.INNGEST_EVENT_KEY)
})

test('nothing is lost when Inngest loses all its state', async (context) => {
  const { receiver, partner, endpoint, pending } = await cluster.connect(context, (_request, response) =>
    response.writeHead(503, { 'retry-after': '20' }).end(),
  )
  const events = await partner.publishMany(20)
  const asleep = () =>
    cluster.calls.some(({ endpointId, operations }) => endpointId === endpoint.id && operations[0]?.op === 'Sleep')
  await expect.poll(asleep).toBe(true)

  // No publish follows, so nothing but the overdue deliveries tell the service.
  await cluster.inngest.startAfresh()
  receiver.respond()
  await reportRecovery('State lost with 20 deliveries held', pending)
  // The first ten were refused, and the hold kept the other ten from being tried.
  expect(idsOf(receiver.requests.slice(10).map(({ event }) => event))).toEqual(idsOf(events))
  const { data } = await partner.api.get('/deliveries')
  const tenAfter = (attempts: number) => Array(10).fill({ status: 'delivered', attempt_count: attempts })
  expect(data).toMatchObject([...tenAfter(1), ...tenAfter(2)])
})
