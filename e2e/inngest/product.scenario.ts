import { beforeAll, test } from 'vitest'
import { apiClient, joined } from '../support/api'
import { BOTH, reporter } from '../support/lessons'
import { startMailpit, type Mailpit } from '../support/mailpit'
import { query } from '../support/postgres'
import { startReceiver } from '../support/receiver'
import { succeed } from '../support/run-command'
import { PLATFORM_KEY } from '../support/service'
import { testThatInngestDidAll, useCluster } from './use-cluster'

let mailpit: Mailpit
beforeAll(async () => (mailpit = await startMailpit()).remove)
const cluster = useCluster(() => mailpit.env)

test.concurrent('a lesson that is reported to two instances is delivered, charged and booked once', async (context) => {
  const { expect } = context
  const { partner, receiver, pending } = await cluster.connect(context)
  const [first, second] = cluster.services
  await first!.platform.put(`/platform/partners/${partner.id}/balance`, { seconds: 3601 })
  const start = Date.now() - 2000
  await reporter(first!.platform, partner.id, 'lesson-1', start)(0, BOTH)
  await reporter(second!.platform, partner.id, 'lesson-1', start)(2, [])
  const types = () => receiver.requests.map(({ event }) => event.type).sort()
  await expect.poll(types).toContain('lesson.ended')
  await expect.poll(pending).toBe(0)

  expect(types().filter((type) => !type.startsWith('participant.'))).toEqual([
    'balance.low',
    'lesson.ended',
    'lesson.started',
  ])
  const { data: entries } = await partner.api.get('/ledger')
  expect(entries.filter(({ kind }: { kind: string }) => kind === 'lesson')).toMatchObject([
    { seconds: -2, balance_after: 3599 },
  ])
  expect(await succeed(['verify-ledger'], first!.env)).toContain('The books balance.')
})

test.concurrent('a failing endpoint is told of once: to its partner by mail, and to the platform', async (context) => {
  const { expect } = context
  const { url } = cluster.services[0]!
  const own = await startReceiver()
  context.onTestFinished(own.close)
  const asPlatform = apiClient(url, { authorization: `Bearer ${PLATFORM_KEY}`, 'x-whiteboard-partner': '@platform' })
  await asPlatform.put('/webhook', { url: own.url })
  const { partner, endpoint, receiver } = await cluster.connect(context, (_request, response) =>
    response.writeHead(500).end(),
  )
  const address = `${partner.id}@school.test`
  await partner.api.put('/alert-settings', { emails: [address] })
  await partner.publish()

  const age = `UPDATE endpoints SET failing_since = failing_since - interval '16 min'
    WHERE id = $1 AND failing_since IS NOT NULL RETURNING id`
  await expect.poll(() => query(cluster.databaseUrl, age, [endpoint.id])).toHaveLength(1)
  const heard = () => own.requests.flatMap(({ event }) => (event.data.partner_id === partner.id ? event.type : []))
  await expect.poll(heard).toEqual(['partner.endpoint_failing'])
  await mailpit.waitForMail(address)

  receiver.respond()
  await expect.poll(heard).toEqual(['partner.endpoint_failing', 'partner.endpoint_recovered'])
  await expect
    .poll(() => mailpit.subjectsTo(address))
    .toEqual([expect.stringContaining('are failing'), expect.stringContaining('working again')])
})

test.concurrent("an ordered endpoint gets a lesson's events in turn, and other lessons meanwhile", async (context) => {
  const { expect } = context
  const { partner, endpoint, receiver, pending } = await cluster.connect(context, ({ event }, response) => {
    const tries = receiver.requests.filter((request) => request.event.id === event.id).length
    response.writeHead(event.data.name === 'refused once' && tries === 1 ? 500 : 204).end()
  })
  await partner.api.patch(`/endpoints/${endpoint.id}`, { ordered: true })
  const ids: number[] = []
  for (const [index, data] of [{ name: 'refused once' }, {}, {}, { lesson_id: 'other' }].entries()) {
    ids.push((await cluster.services[index % 2]!.platform.post('/platform/events', joined(partner.id, data))).id)
  }
  await expect.poll(pending).toBe(0)

  const arrived = receiver.requests.map(({ event }) => ids.indexOf(event.id))
  expect(arrived.filter((index) => index !== 3)).toEqual([0, 0, 1, 2])
  expect(arrived.indexOf(3)).toBeLessThan(arrived.indexOf(1))
})

test.concurrent.for([
  [5, 40],
  [0.25, 3],
] as const)('max_per_second %d holds across steps and instances', async ([perSecond, count], context) => {
  const { expect } = context
  const { partner, endpoint, receiver, pending } = await cluster.connect(context)
  await partner.api.patch(`/endpoints/${endpoint.id}`, { max_per_second: perSecond })
  const publishedAt = Date.now()
  await partner.publishMany(count)
  await expect.poll(pending, { interval: 500 }).toBe(0)

  // A busy machine can delay an arrival, and so bring two together. It cannot make one early.
  const early = receiver.requests.filter(({ at }, index) => at - publishedAt < (index * 1000) / perSecond)
  const seconds = (receiver.requests.at(-1)!.at - receiver.requests[0]!.at) / 1000
  console.log(`max_per_second ${perSecond}: ${((count - 1) / seconds).toFixed(2)} a second.`)
  expect(receiver.requests).toHaveLength(count)
  expect(early).toEqual([])
})

testThatInngestDidAll(cluster)
