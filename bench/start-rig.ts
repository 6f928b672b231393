import { randomUUID } from 'node:crypto'
import { Agent } from 'node:http'
import { query, startPostgres } from '@/e2e/support/postgres'
import { PLATFORM_KEY, startService, type Env } from '@/e2e/support/service'
import { createPlatformClient } from '@/sdk/node/src'
import { now } from './figures'
import { startSink } from './start-sink'

export const BATCH = 250

/** With 20 partners in turn, each lesson makes five events. */
export const eventFor = (partnerId: string, number: number) => ({
  partner_id: partnerId,
  type: 'participant.joined' as const,
  data: {
    lesson_id: `${partnerId}-lesson-${Math.floor(number / 100)}`,
    external_id: `algebra-9/week-${Math.floor(number / 100)}`,
    role: 'student',
    name: 'Маша',
  },
  idempotency_key: randomUUID(),
})

/** The built service with default settings, its log on, a database that syncs to disk, and a receiver. */
export async function startRig(database: 'postgres' | 'embedded') {
  const postgres = database === 'postgres' ? await startPostgres() : undefined
  async function start(env: Env) {
    const started = await startService({ database, env })
    started.child.stdout.removeAllListeners('data').resume()
    return started
  }
  let service = await start({ DATABASE_URL: postgres?.url })
  const sink = await startSink()
  const agent = new Agent({ keepAlive: true, maxSockets: 200 })
  const platform = createPlatformClient({ baseUrl: service.url, apiKey: PLATFORM_KEY, agent })
  let published = 0

  /** Publishes one batch at a time, to these partners in turn. */
  async function publishBatches(partnerIds: string[], count: number, size = BATCH) {
    for (let left = count; left > 0; left -= size) {
      const events = Array.from({ length: Math.min(size, left) }, () =>
        eventFor(partnerIds[published % partnerIds.length]!, published++),
      )
      await platform.events.createBatch(events)
    }
  }

  return {
    get service() {
      return service
    },
    /** Starts the service again on the same data and port, with these settings too. */
    async restart(env: Env) {
      await service.stop()
      service = await start({ ...service.env, PORT: new URL(service.url).port, ...env })
    },
    postgres,
    sink,
    platform,
    publishBatches,
    /** Gives the event's id. It is a request of its own, where `publish` would share a batch. */
    publishOne: async (partnerId: string) => (await platform.events.create(eventFor(partnerId, published++))).id,
    /** Partners with one endpoint each. */
    async addPartners(count: number, path = '/hook') {
      const partners = []
      for (let index = 0; index < count; index++) {
        const partner = await service.addPartner()
        const endpoint: { id: string } = await partner.api.put('/webhook', { url: sink.url + path })
        partners.push({ ...partner, endpointId: endpoint.id })
      }
      return partners
    },
    /** Events a second, from the first publish to the last arrival. */
    async measureRate(partnerIds: string[], count: number) {
      const start = now()
      await publishBatches(partnerIds, count)
      const last = [...(await sink.take(count)).values()].at(-1)!
      return (count / (last - start)) * 1000
    },
    /** The size of these tables on the PostgreSQL server, with their indexes. */
    async bytesOf(...tables: string[]) {
      const sql = 'SELECT sum(pg_total_relation_size(name))::float8 AS bytes FROM unnest($1::regclass[]) name'
      return (await query<{ bytes: number }>(postgres!.url, sql, [tables]))[0]!.bytes
    },
    async stop() {
      agent.destroy()
      sink.stop()
      await service.remove()
      await postgres?.remove()
    },
  }
}

export type Rig = Awaited<ReturnType<typeof startRig>>

export async function withRig(database: 'postgres' | 'embedded', work: (rig: Rig) => Promise<void>) {
  const rig = await startRig(database)
  await work(rig).finally(rig.stop)
}

export const idsOf = (partners: { id: string }[]) => partners.map(({ id }) => id)
