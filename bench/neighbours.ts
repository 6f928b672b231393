import { readFileSync, writeFileSync } from 'node:fs'
import { Agent, request } from 'node:http'
import { finished } from 'node:stream/promises'
import { setTimeout as sleep } from 'node:timers/promises'
import { BOTH } from '@/e2e/support/lessons'
import { PLATFORM_KEY } from '@/e2e/support/service'
import { median, now, report, whole } from './figures'
import { measureDelays } from './measure-delays'
import { partnerReads } from './partner-reads'
import { eventFor, idsOf, withRig, type Rig } from './start-rig'

const ROWS = Number(process.env.BENCH_ROWS ?? 200_000)
const PAUSE_MS = 25
const READING_MS = 6000
const DEAREST = 4

type Partner = Awaited<ReturnType<Rig['addPartners']>>[number]

const agent = new Agent({ keepAlive: true, timeout: 60_000 })

/** Gives the status, and drops the answer unparsed: this process must stay free to publish on time. */
const send = (rig: Rig, key: string, path: string, body?: Buffer) =>
  new Promise<number>((resolve, reject) => {
    const options = { agent, method: body ? 'POST' : 'GET', headers: { authorization: `Bearer ${key}` } }
    request(`${rig.service.url}/api/v1${path}`, options, (answer) => {
      finished(answer.resume()).then(() => resolve(answer.statusCode!), reject)
    })
      .on('error', reject)
      .end(body)
  })

async function until(isDone: () => Promise<boolean>) {
  while (!(await isDone())) await sleep(1000)
}

async function tasksAreFinished({ service }: Rig) {
  const answer = await fetch(`${service.url}/api/metrics`, { headers: { authorization: `Bearer ${PLATFORM_KEY}` } })
  return /^webhooks_unfinished_tasks 0$/m.test(await answer.text())
}

/** A partner with ROWS events, all waiting at its paused endpoint. */
async function addLargePartner(rig: Rig, lessons = 0) {
  const [partner] = (await rig.addPartners(1)) as [Partner]
  await partner.api.patch(`/endpoints/${partner.endpointId}`, { paused: true })
  await rig.platform.balance.set(partner.id, { seconds: 1e8 })
  await rig.publishBatches([partner.id], ROWS, 1000)
  const start = Date.now() - 3_600_000
  for (let first = 0; first < lessons; first += 250) {
    // The last report comes so much later that it ends the session.
    const reports = Array.from({ length: 250 }, (_, index) =>
      [0, 60, 600].map((second) => ({
        partner_id: partner.id,
        lesson_id: `held-${first + index}`,
        external_id: null,
        mode: 'full' as const,
        people: second ? [] : BOTH,
        at: new Date(start + second * 1000),
      })),
    )
    await rig.platform.presence.reportBatch(reports.flat())
  }
  return partner
}

/** The reads that take longest, and the one that is asked most. */
async function chooseReads(rig: Rig, { api, key, endpointId }: Partner) {
  const timed: { path: string; ms: number }[] = []
  for (const path of await partnerReads(api, endpointId)) {
    const times = []
    while (times.length < 3 && !(times[0]! > 500)) {
      const start = now()
      const status = await send(rig, key, path)
      if (status !== 200) throw new Error(`${path} gave ${status}.`)
      times.push(now() - start)
      await sleep(10)
    }
    timed.push({ path, ms: median(times) })
  }
  timed.sort((a, b) => b.ms - a.ms)
  const routeOf = ({ path }: { path: string }) => path.split('?')[0]
  const dearestOfEach = timed.filter(
    (read, place) => timed.findIndex((one) => routeOf(one) === routeOf(read)) === place,
  )
  return [
    ...dearestOfEach.slice(0, process.env.BENCH_ALL_READS ? Infinity : DEAREST).map(({ path }) => path),
    '/deliveries',
  ]
}

async function readAgainAndAgain(rig: Rig, key: string, path: string) {
  const calls: Promise<number>[] = []
  for (const start = now(); now() < start + READING_MS; await sleep(start + calls.length * 10 - now())) {
    calls.push(send(rig, key, path))
  }
  const statuses = await Promise.all(calls)
  const wrong = statuses.find((status) => status !== 200 && status !== 429)
  if (wrong) throw new Error(`${path} gave ${wrong}.`)
  return `${statuses.filter((status) => status === 200).length} of ${calls.length} answered, the rest 429`
}

async function sendLargestBatches(rig: Rig, partnerId: string) {
  const text = 'x'.repeat(980)
  const data = { lesson_id: text, external_id: text, role: text, name: text }
  const bodies = Array.from({ length: 30 }, () =>
    Buffer.from(JSON.stringify({ events: Array.from({ length: 1000 }, () => ({ ...eventFor(partnerId, 0), data })) })),
  )
  return async () => {
    const statuses = await Promise.all(bodies.map((body) => send(rig, PLATFORM_KEY, '/platform/events/batch', body)))
    if (statuses.some((status) => status !== 202)) throw new Error(`The batches gave ${statuses.join()}.`)
  }
}

async function benchOn(rig: Rig, database: string) {
  const [quiet] = idsOf(await rig.addPartners(1)) as [string]
  const [reader, other] = [await addLargePartner(rig, ROWS / 50), await addLargePartner(rig)]
  const measure = (goesOn: (sent: number) => boolean) => measureDelays(rig, quiet, PAUSE_MS, goesOn)
  await measure((sent) => sent < 100)
  const { p95: idle } = await measure((sent) => sent < 300)
  console.log(`${database}: idle p95 ${idle.toFixed(1)} ms`)

  async function beside(what: string, most: number, work: () => Promise<string | void>) {
    const start = now()
    let working = true
    const done = work().finally(() => (working = false))
    const [{ p95, worst }, note] = await Promise.all([measure(() => working), done])
    const facts = [`worst ${whole(worst)} ms`, `${((now() - start) / 1000).toFixed(1)} s`, note].filter(Boolean)
    const figure = `${database}: beside ${what}: ${(p95 / idle).toFixed(1)} times idle (${facts.join('; ')})`
    report(figure, `at most ${most} times`, p95 <= most * idle)
  }

  const task = (begin: () => Promise<unknown>) => () => begin().then(() => until(() => tasksAreFinished(rig)))

  for (const path of await chooseReads(rig, reader)) {
    await beside(`GET ${path} 100 times a second`, 5, () => readAgainAndAgain(rig, reader.key, path))
    await sleep(1000)
  }

  const batches = await sendLargestBatches(rig, reader.id)
  const status = `/proc/${rig.service.child.pid}/status`
  const megabytes = (name: string) => Number(RegExp(`${name}:\\s*(\\d+)`).exec(readFileSync(status, 'utf8'))![1]) / 1024
  // Linux then counts the peak afresh.
  writeFileSync(status.replace('status', 'clear_refs'), '5')
  const before = megabytes('VmRSS')
  await beside('30 batches of 4 MB at once', 15, batches)
  const peak = megabytes('VmHWM')
  report(
    `${database}: memory meanwhile, ${whole(before)} MB then ${whole(peak)} MB`,
    'within 1.3 times',
    peak <= 1.3 * before,
  )

  const added = await reader.api.post('/endpoints', { url: `${rig.sink.url}/second` })
  await reader.api.patch(`/endpoints/${added.id}`, { paused: true })
  const since = '2000-01-01T00:00:00Z'
  await beside(
    'a recovery',
    5,
    task(() => reader.api.post(`/endpoints/${added.id}/recover`, { since })),
  )
  await beside(
    "an endpoint's deletion",
    5,
    task(() => other.api.delete(`/endpoints/${other.endpointId}`)),
  )
  await beside(
    "a partner's erasure",
    5,
    task(() => rig.service.platform.delete(`/platform/partners/${reader.id}`)),
  )

  await rig.restart({ RETENTION: '20s' })
  const isErased = async () => !(await other.api.get('/events?limit=1')).data.length
  // A new process is slow at its first calls, whatever else it does.
  await Promise.all([isErased(), measure((sent) => sent < 40)])
  await beside('retention', 5, () => until(isErased))
}

export async function benchNeighbours() {
  for (const database of ['postgres', 'embedded'] as const) {
    if (process.env.BENCH_DATABASE && process.env.BENCH_DATABASE !== database) continue
    await withRig(database, (rig) => benchOn(rig, database))
  }
  agent.destroy()
}
