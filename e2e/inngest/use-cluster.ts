import { afterAll, beforeAll, expect, test, type TestContext } from 'vitest'
import { startPostgres } from '../support/postgres'
import { startReceiver, type Handler } from '../support/receiver'
import { PLATFORM_KEY, startService, type Env } from '../support/service'
import { freePort, waitFor } from '../support/wait'
import { startBalancer } from './start-balancer'
import { keys, startInngest } from './start-inngest'

async function startCluster(cleanups: (() => unknown)[], more: Env) {
  const postgres = await startPostgres()
  cleanups.push(postgres.remove)
  const inngest = await startInngest(postgres.createDatabase)
  cleanups.push(inngest.remove)
  const ports = [await freePort(), await freePort()]
  const balancer = await startBalancer(ports.map((port) => `http://127.0.0.1:${port}`))
  cleanups.push(balancer.close)

  const env = {
    DATABASE_URL: await postgres.createDatabase(),
    INNGEST_BASE_URL: inngest.url,
    INNGEST_EVENT_KEY: keys.eventKey,
    INNGEST_SIGNING_KEY: keys.signingKey,
    INNGEST_SERVE_ORIGIN: balancer.url,
    LESSON_IDLE: '5s',
    RETRY_SCHEDULE: '3s,5s,5s,5s,5s,5s,5s,5s',
    ...more,
  }
  const services = await Promise.all(ports.map((port) => startService({ env: { ...env, PORT: String(port) } })))
  cleanups.push(...services.map(({ remove }) => remove))

  /** A new partner with one endpoint, which calls the instance of this number. */
  async function connect({ onTestFinished }: TestContext, handler?: Handler, instance = 0) {
    const receiver = await startReceiver(handler)
    const { addPartner, platform } = services[instance]!
    const partner = await addPartner()
    onTestFinished(async () => {
      await platform.delete(`/platform/partners/${partner.id}`)
      await receiver.close()
    })
    const endpoint = await partner.api.put('/webhook', { url: receiver.url })
    const arrived = () => new Set(receiver.requests.map(({ event }) => event.id))
    const pending = async (): Promise<number> => (await partner.api.get('/webhook')).health.pending
    return { receiver, partner, endpoint, arrived, pending }
  }

  /** The metric's value on each instance. */
  const metric = (name: string) =>
    Promise.all(
      services.map(async ({ url }) => {
        const answer = await fetch(`${url}/api/metrics`, { headers: { authorization: `Bearer ${PLATFORM_KEY}` } })
        return Number(new RegExp(`^${name} (.+)$`, 'm').exec(await answer.text())![1])
      }),
    )

  const { calls, block } = balancer
  return { inngest, services, connect, metric, calls, block, databaseUrl: env.DATABASE_URL }
}

export const healthOf = async ({ url }: { url: string }) => (await fetch(`${url}/api/health`)).json()

export type Cluster = Awaited<ReturnType<typeof startCluster>>

/** For one file: Inngest, Redis, PostgreSQL with disk syncs on, and two instances of the built service behind a balancer. */
export function useCluster(moreEnv = (): Env => ({})) {
  const cluster = {} as Cluster
  const cleanups: (() => unknown)[] = []
  beforeAll(async () => {
    Object.assign(cluster, await startCluster(cleanups, moreEnv()))
    for (const service of cluster.services) {
      await waitFor('the registration', async () => !(await healthOf(service)).fallback)
      expect(await healthOf(service)).toEqual({ status: 'ok', engine: 'inngest' })
    }
  })
  afterAll(async () => {
    for (const cleanup of cleanups.reverse()) await cleanup()
  })
  return cluster
}

/** For the end of a file: the fallback would otherwise hide an Inngest that delivers nothing. */
export const testThatInngestDidAll = (cluster: Cluster) =>
  test('Inngest ran every step of these', async () => {
    expect(await cluster.metric('webhooks_fallback_steps_total')).toEqual([0, 0])
  })
