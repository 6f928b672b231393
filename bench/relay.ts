import { fork } from 'node:child_process'
import { once } from 'node:events'
import { Agent, request } from 'node:http'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { PLATFORM_KEY } from '@/e2e/support/service'
import { median, now, percentile, report, whole } from './figures'
import { inParallel } from './in-parallel'
import { eventFor, withRig, type Rig } from './start-rig'
import type { Sent } from './start-sink'

const EVENTS = 10_000
const OPEN = 100
const IDLE = { events: 200, pauseMs: 25 }
const AIMS = { rate: 0.55, delay: 3 }

const LOADS = [
  { name: '20 instant receivers', receivers: 20, path: '/hook' },
  { name: '200 receivers that answer in 200 ms', receivers: 200, path: '/slow' },
]

/** Publishes singly, with as little work as Node allows: what the caller costs would flatter every ratio. */
export function publisherTo(baseUrl: string) {
  const agent = new Agent({ keepAlive: true })
  const { hostname, port } = new URL(baseUrl)
  const headers = { authorization: `Bearer ${PLATFORM_KEY}`, 'content-type': 'application/json' }
  const options = { hostname, port, path: '/api/v1/platform/events', method: 'POST', agent, headers }
  let published = 0
  return (partnerId: string) =>
    new Promise<number>((resolve, reject) => {
      const call = request(options, (response) => {
        let body = ''
        response.setEncoding('utf8').on('data', (text: string) => (body += text))
        response.on('end', () => (response.statusCode === 202 ? resolve(JSON.parse(body).id) : reject(new Error(body))))
      })
      call.on('error', reject).end(JSON.stringify(eventFor(partnerId, published++)))
    })
}

type Publish = ReturnType<typeof publisherTo>

/** The same partners, each with a receiver on a port of its own, behind the service and behind the relay. */
export async function startSides(rig: Rig, receivers: number, path: string) {
  const urls: Record<string, string> = {}
  for (const origin of await rig.sink.addOrigins(receivers)) {
    const { id, api } = await rig.service.addPartner()
    await api.put('/webhook', { url: (urls[id] = origin + path) })
  }
  const child = fork(join(import.meta.dirname, 'relay-process.ts'), [JSON.stringify(urls)])
  const [port] = (await once(child, 'message')) as [number]
  const relay = publisherTo(`http://127.0.0.1:${port}`)
  return { partners: Object.keys(urls), service: publisherTo(rig.service.url), relay, child }
}

/** Events a second, from the first publish to the last arrival. */
export async function measureRate({ sink }: Rig, publish: Publish, partners: string[], count = EVENTS) {
  const start = now()
  await inParallel(count, (index) => publish(partners[index % partners.length]!), OPEN)
  return (count / ([...(await sink.take(count)).values()].at(-1)! - start)) * 1000
}

export async function measureIdleDelay({ sink }: Rig, publish: Publish, partners: string[]) {
  const sent: Sent[] = []
  while (sent.length < IDLE.events) {
    const start = now()
    sent.push([await publish(partners[sent.length % partners.length]!), start])
    await sleep(IDLE.pauseMs)
  }
  return percentile(await sink.delaysOf(sent), 0.95)
}

/** Three rounds of each side in turn, with the median of their ratios. */
async function compare(sides: { service: Publish; relay: Publish }, measure: (publish: Publish) => Promise<number>) {
  const rounds = []
  while (rounds.length < 3) rounds.push({ relay: await measure(sides.relay), service: await measure(sides.service) })
  const ratio = median(rounds.map(({ service, relay }) => service / relay))
  return { ratio, service: rounds.map(({ service }) => service), relay: rounds.map(({ relay }) => relay) }
}

export async function benchRelay() {
  for (const { name, receivers, path } of LOADS) {
    await withRig('postgres', async (rig) => {
      const { partners, child, ...sides } = await startSides(rig, receivers, path)
      // This warms both sides, and is not counted.
      for (const publish of Object.values(sides)) await measureRate(rig, publish, partners)
      const rate = await compare(sides, (publish) => measureRate(rig, publish, partners))
      const rates = `events a second: ${rate.service.map(whole).join(', ')}; relay: ${rate.relay.map(whole).join(', ')}`
      report(`${name}: ${rate.ratio.toFixed(2)} of the relay; ${rates}`, String(AIMS.rate), rate.ratio >= AIMS.rate)
      if (path === '/hook') {
        const { ratio, service, relay } = await compare(sides, (publish) => measureIdleDelay(rig, publish, partners))
        const spell = (delays: number[]) => `${delays.map((ms) => ms.toFixed(1)).join(', ')} ms`
        const figure = `p95 from publish to arrival, idle: ${ratio.toFixed(1)} times the relay's; ${spell(service)}; relay: ${spell(relay)}`
        report(figure, `at most ${AIMS.delay} times`, ratio <= AIMS.delay)
      }
      child.disconnect()
    })
  }
}
