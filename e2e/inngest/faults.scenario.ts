import { expect, onTestFinished, test, type TestContext } from 'vitest'
import { runCommand } from '../support/run-command'
import { startService } from '../support/service'
import { healthOf, useCluster } from './use-cluster'

const cluster = useCluster()
const idsOf = (events: { id: number }[]) => new Set(events.map(({ id }) => id))
const fallbacks = () => Promise.all(cluster.services.map(async (service) => (await healthOf(service)).fallback))

async function reportRecovery(what: string, pending: () => Promise<number>) {
  const since = Date.now()
  await expect.poll(pending).toBe(0)
  console.log(`${what}: all delivered after ${((Date.now() - since) / 1000).toFixed(1)} s.`)
}

async function expectHandBack(context: TestContext) {
  const since = Date.now()
  await expect.poll(() => cluster.metric('webhooks_inngest_fallback')).toEqual([0, 0])
  console.log(`Handed back after ${((Date.now() - since) / 1000).toFixed(1)} s.`)
  expect(await fallbacks()).toEqual([undefined, undefined])
  const { partner, endpoint, pending } = await cluster.connect(context)
  const ownSteps = await cluster.metric('webhooks_fallback_steps_total')
  await partner.publish()
  await expect.poll(pending).toBe(0)
  await expect.poll(() => cluster.calls.map(({ endpointId }) => endpointId)).toContain(endpoint.id)
  expect(await cluster.metric('webhooks_fallback_steps_total')).toEqual(ownSteps)
}

test('when Inngest is killed in the middle of a backlog, the service finishes it', async (context) => {
  const { receiver, partner, pending, arrived } = await cluster.connect(context, (_request, response) =>
    setTimeout(() => response.end(), 100),
  )
  const events = await partner.publishMany(1000)
  await expect.poll(() => receiver.requests.length).toBeGreaterThan(50)
  await cluster.inngest.kill()
  await reportRecovery(`Killed with ${await pending()} of 1,000 left`, pending)
  expect(await fallbacks()).toContain('unreachable')
  expect(arrived()).toEqual(idsOf(events))
  expect(receiver.requests).toHaveLength(1000)
  expect(receiver.peakOpen).toBeLessThanOrEqual(10)

  await cluster.inngest.start()
  await expectHandBack(context)
})

test('when Inngest is away at publish time and at a start, events go out', async (context) => {
  const { partner, pending, arrived } = await cluster.connect(context, undefined, 1)
  const { env, output } = cluster.services[1]!
  const logged = output().length
  await cluster.inngest.kill()
  const events = [await partner.publish(), ...(await partner.publishMany(299))]
  await reportRecovery('Away for 300 events', pending)
  expect(arrived()).toEqual(idsOf(events))
  await expect.poll(() => output().slice(logged)).toMatch(/inngest not reached[^]*delivers by itself/)
  expect(output()).not.toContain(env.INNGEST_EVENT_KEY)

  const late = await startService({ env: { ...env, PORT: '0' } })
  onTestFinished(() => void late.stop('SIGKILL'))
  await expect.poll(() => healthOf(late)).toEqual({ status: 'ok', engine: 'inngest', fallback: 'unreachable' })
  await cluster.inngest.start()
  await expect.poll(() => healthOf(late)).toEqual({ status: 'ok', engine: 'inngest' })
  expect(await late.stop()).toBe(0)
  await expectHandBack(context)
})

test('when Inngest takes wakes and reaches no instance, an event goes out within 30 s', async (context) => {
  const { receiver, partner, pending } = await cluster.connect(context)
  cluster.block(true)
  const publishedAt = Date.now()
  await partner.publish()
  await reportRecovery('Inngest reaches nobody', pending)
  expect(receiver.requests[0]!.at - publishedAt).toBeLessThan(30_000)
  await expect.poll(fallbacks).toEqual(['silent', 'silent'])

  cluster.block(false)
  await expectHandBack(context)
})

test('wrong keys are named by doctor, and the refused registration is quoted in the log', async () => {
  const env = { ...cluster.services[0]!.env, PORT: '0' }
  const wrong = { ...env, INNGEST_SIGNING_KEY: '00'.repeat(32), INNGEST_EVENT_KEY: 'another' }
  expect((await runCommand(['doctor'], env)).output).toMatch(/ok +inngest .* refuses neither key/)
  expect((await runCommand(['doctor'], wrong)).output).toMatch(
    /refuses INNGEST_SIGNING_KEY[^]*refuses INNGEST_EVENT_KEY/,
  )

  const refused = await startService({ env: wrong })
  onTestFinished(async () => void (await refused.stop()))
  await expect.poll(refused.output).toMatch(/"level":"error".*refused our registration: 401 Authentication failed/)
  expect(await healthOf(refused)).toMatchObject({ fallback: 'refused' })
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
