import type { ApiClient } from '@/e2e/support/api'
import { median, now, report, whole } from './figures'
import { idsOf, withRig, type Rig } from './start-rig'

const EVENTS = 10_000
const ROUNDS = 5

type Partner = Awaited<ReturnType<Rig['addPartners']>>[number]

/** Everything that the portal asks about one partner, with the filters that match least. */
async function portalQueries({ api, endpointId }: Partner) {
  const [oldest] = (await api.get('/events?limit=1')).data
  const { data, next_cursor } = await api.get('/deliveries?limit=50')
  const early = (await api.get(`/deliveries?event_id=${oldest.id}`)).data[0].accepted_at as string
  const filters = [
    '',
    `cursor=${next_cursor}`,
    `endpoint_id=${endpointId}`,
    'status=pending',
    'status=undelivered',
    'status=delivered',
    'status_code=500',
    'type=balance.low',
    'type=participant.joined',
    `since=${encodeURIComponent(early)}`,
    `until=${encodeURIComponent(early)}`,
    `endpoint_id=${endpointId}&status=undelivered&type=participant.joined`,
  ]
  return [
    ...filters.map((filter) => `/deliveries?limit=50&${filter}`),
    `/deliveries/${data[0].id}`,
    '/endpoints',
    '/stats?range=1h',
    '/stats?range=30d',
    '/events?type=balance.low',
    '/audit-log',
    `/endpoints/${endpointId}/recover?since=2000-01-01T00:00:00Z`,
  ]
}

/** What a person puts into the search box, with those that must read every name. */
async function searches({ api }: Partner) {
  const [{ id, data }] = (await api.get('/events?limit=1')).data
  const [delivery] = (await api.get(`/deliveries?event_id=${id}`)).data
  const typed = [id, data.lesson_id, data.lesson_id.toUpperCase(), 'WEEK-1234', '777', 'algebra', 'nothing', 'я']
  return [
    ...[...typed, `https://webhooks.example.com/deliveries/${delivery.id}`].map((q) => `q=${encodeURIComponent(q)}`),
    'q=algebra&status=undelivered',
    'q=algebra&type=balance.low',
    'q=nothing&status=delivered',
  ].map((filter) => `/deliveries?limit=50&match=auto&${filter}`)
}

async function time(api: ApiClient, path: string) {
  const times = []
  for (let round = 0; round < 3; round++) {
    const start = now()
    await api.get(path)
    times.push(now() - start)
  }
  return { path, ms: median(times) }
}

function reportSlowest(what: string, times: { path: string; ms: number }[], targetMs: number) {
  times.sort((a, b) => b.ms - a.ms)
  const slowest = times.slice(0, 3).map(({ path, ms }) => `${path} ${whole(ms)} ms`)
  report(
    `the slowest of ${times.length} ${what}: ${slowest.join(', ')}`,
    `under ${targetMs} ms`,
    times[0]!.ms < targetMs,
  )
}

/** 100 partners, and this many delivered events. A fifth of them are the first partner's. */
async function fill(rig: Rig, events: number) {
  const partners = await rig.addPartners(100)
  const takers = idsOf(partners).flatMap((id, index) => (index % 4 ? [id] : [id, partners[0]!.id]))
  await rig.publishBatches(takers, events, 1000)
  await rig.sink.take(events)
  return partners
}

interface Side {
  rig: Rig
  takers: Partner[]
}

/** The two take turns after a warm-up, since a machine's speed drifts in the minutes that filling takes. */
async function compare(what: string, base: Side, grown: Side) {
  const cost = async ({ rig, takers }: Side) => 1e6 / (await rig.measureRate(idsOf(takers), EVENTS))
  const rounds: (readonly [number, number])[] = []
  while (rounds.length <= ROUNDS) rounds.push([await cost(base), await cost(grown)] as const)
  rounds.shift()
  const ratio = median(rounds.map(([before, after]) => after / before))
  const costs = (side: 0 | 1) => rounds.map((round) => whole(round[side])).join(', ')
  report(
    `${what}: ${ratio.toFixed(2)} times; µs an event: ${costs(1)}; base: ${costs(0)}`,
    'within 1.1 times',
    ratio <= 1.1,
  )
}

export const benchScale = () => withRig('postgres', (small) => withRig('postgres', (rig) => growBeside(small, rig)))

async function growBeside(small: Rig, rig: Rig) {
  const partners = await fill(rig, 1_000_000)
  const busiest = partners[0]!
  const bytes = (await rig.bytesOf('events', 'deliveries', 'attempts')) / 1e6
  console.log(`On disk: ${whole(bytes)} bytes for each delivered event`)
  const base = { rig: small, takers: await fill(small, 100_000) }
  await compare('1,000,000 stored deliveries, against 100,000', base, { rig, takers: partners })
  const added = (await Promise.all(Array.from({ length: 20 }, () => rig.addPartners(495)))).flat()
  await compare('with 10,000 endpoints too, and the same 100 busy', base, { rig, takers: partners })
  await compare('with each event for another of the 10,000', base, { rig, takers: [...partners, ...added] })

  const times = []
  for (const path of ['overview', 'partners', 'partners?cursor=9900', 'partners?q=school', 'partners?q=777']) {
    times.push(await time(rig.service.platform, `/platform/${path}`))
  }
  for (const path of await portalQueries(busiest)) times.push(await time(busiest.api, path))
  reportSlowest('portal queries', times, 100)

  const searchTimes = []
  for (const path of await searches(busiest)) searchTimes.push(await time(busiest.api, path))
  reportSlowest('searches', searchTimes, 100)
}
