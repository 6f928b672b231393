import { afterAll, beforeAll, expect, type TestContext } from 'vitest'
import { startPostgres } from '../support/postgres'
import { startReceiver, type Handler } from '../support/receiver'
import { startService } from '../support/service'
import { freePort } from '../support/wait'
import { startBalancer } from './start-balancer'
import { keys, startInngest } from './start-inngest'

async function startCluster(cleanups: (() => unknown)[]) {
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

  return { inngest, services, connect, calls: balancer.calls, databaseUrl: env.DATABASE_URL }
}

export type Cluster = Awaited<ReturnType<typeof startCluster>>

/** For one file: Inngest, Redis, PostgreSQL with disk syncs on, and two instances of the built service behind a balancer. */
export function useCluster() {
  const cluster = {} as Cluster
  const cleanups: (() => unknown)[] = []
  beforeAll(async () => {
    Object.assign(cluster, await startCluster(cleanups))
    for (const { url } of cluster.services) {
      expect(await (await fetch(`${url}/api/health`)).json()).toEqual({ status: 'ok', engine: 'inngest' })
    }
  })
  afterAll(async () => {
    for (const cleanup of cleanups.reverse()) await cleanup()
  })
  return cluster
}
