import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test, type TestContext } from 'vitest'
import { joined } from '../support/api'
import { query } from '../support/postgres'
import { timeRunPerDelivery } from './time-run-per-delivery'
import { useCluster } from './use-cluster'

const cluster = useCluster()
const times = <Item>(length: number, make: (index: number) => Item) => Array.from({ length }, (_, index) => make(index))

test('throughput: at least 600 events a second, and ten times one run per delivery', async (context) => {
  const [total, batch] = [20_000, 250]
  const schools = await Promise.all(times(20, () => cluster.connect(context)))
  const firstCall = cluster.calls.length
  const startedAt = Date.now()
  for (let sent = 0; sent < total / batch; sent++) {
    const events = times(batch, (index) => joined(schools[(sent * batch + index) % schools.length]!.partner.id))
    await cluster.services[sent % 2]!.platform.post('/platform/events/batch', { events })
  }
  const sum = (count: (school: (typeof schools)[number]) => number) =>
    schools.reduce((all, school) => all + count(school), 0)
  await expect.poll(() => sum(({ receiver }) => receiver.requests.length)).toBeGreaterThanOrEqual(total)
  const endedAt = Math.max(...schools.map(({ receiver }) => receiver.requests.at(-1)!.at))
  const rate = total / ((endedAt - startedAt) / 1000)
  expect(sum(({ arrived }) => arrived().size)).toBe(total)

  const calls = cluster.calls.slice(firstCall).filter(({ endpointId }) => endpointId)
  const runs = new Set(calls.map(({ runId }) => runId)).size
  const steps = calls.filter(({ operations }) => operations[0]?.op === 'StepRun').length
  const baseline = await timeRunPerDelivery(cluster.inngest.url, 400)
  console.log(
    `${total} events to 20 partners: ${Math.round(rate)} a second, in ${runs} runs and ${steps} steps. ` +
      `One run per delivery: ${Math.round(baseline)} a second. Ratio ${(rate / baseline).toFixed(1)}.`,
  )
  expect.soft(rate).toBeGreaterThanOrEqual(600)
  expect.soft(rate / baseline).toBeGreaterThanOrEqual(10)
})

/** Partners with ten endpoints each, none of which ever answers. */
async function addHangingEndpoints(context: TestContext, count: number, deliveriesEach: number) {
  const schools = await Promise.all(times(count / 10, () => cluster.connect(context, () => {})))
  for (const { partner, receiver } of schools) {
    await Promise.all(times(9, (index) => partner.api.post('/endpoints', { url: `${receiver.url}/${index}` })))
  }
  for (const { partner } of schools) await partner.publishMany(deliveriesEach)
  return () => schools.flatMap(({ receiver }) => receiver.requests).length
}

/** Publishes for longer than a hanging step lasts, and slowly enough that each event needs a run of its own. */
async function expectPromptDelivery(context: TestContext, beside: string, hangingRequests: () => number) {
  const { partner, receiver } = await cluster.connect(context)
  const hangingBefore = hangingRequests()
  const delays: number[] = []
  for (let probe = 0; probe < 12; probe++) {
    const publishedAt = Date.now()
    await partner.publish()
    await expect.poll(() => receiver.requests[probe]).toBeDefined()
    delays.push(receiver.requests[probe]!.at - publishedAt)
    await sleep(1000)
  }
  delays.sort((a, b) => a - b)
  console.log(`Beside ${beside}: median ${delays[6]} ms from publish to arrival, worst ${delays.at(-1)} ms.`)
  expect(hangingRequests()).toBeGreaterThan(hangingBefore)
  expect(delays.at(-1)).toBeLessThan(2000)
}

test('fairness: a healthy endpoint is served within 2 s beside 2,000 hanging deliveries', async (context) => {
  const hangingRequests = await addHangingEndpoints(context, 20, 100)
  await expect.poll(hangingRequests).toBeGreaterThanOrEqual(200)
  await expectPromptDelivery(context, '2,000 hanging deliveries', hangingRequests)
})

test('fairness: a healthy endpoint is served within 2 s beside 150 endpoints that last timed out', async (context) => {
  const hangingRequests = await addHangingEndpoints(context, 150, 2)
  const timedOut = () => query(cluster.databaseUrl, `SELECT FROM endpoints WHERE last_error = 'timeout'`)
  await expect.poll(timedOut, { interval: 500 }).toHaveLength(150)
  await expectPromptDelivery(context, '150 endpoints that last timed out', hangingRequests)
})
