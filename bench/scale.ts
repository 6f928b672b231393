import type { ApiClient } from '@/e2e/support/api'
import { query } from '@/e2e/support/postgres'
import { median, now, report, whole } from './figures'
import { idsOf, withRig, type Rig } from './start-rig'

const EVENTS = 20_000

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

export const benchScale = () =>
  withRig('postgres', async (rig) => {
    const partners = await rig.addPartners(100)
    const busiest = partners[0]!

    /** Delivers events until this many are stored. A fifth of them go to one partner. */
    async function fillTo(total: number) {
      const [{ count }] = (await query(rig.postgres!.url, 'SELECT count(*)::int FROM deliveries')) as [
        { count: number },
      ]
      const takers = idsOf(partners).flatMap((id, index) => (index % 4 ? [id] : [id, busiest.id]))
      await rig.publishBatches(takers, total - count, 1000)
      await rig.sink.take(total - count)
    }

    async function microsecondsPerEvent(takers = partners) {
      const rate = () => rig.measureRate(idsOf(takers), EVENTS)
      return 1e6 / median([await rate(), await rate(), await rate()])
    }

    function compare(what: string, before: number, after: number) {
      const figure = `${what}: ${whole(before)} µs an event, then ${whole(after)} µs, ${(after / before).toFixed(2)} times`
      report(figure, 'within 1.1 times', after <= 1.1 * before)
    }

    await fillTo(100_000)
    const small = await microsecondsPerEvent()
    await fillTo(1_000_000)
    console.log(
      `On disk: ${whole((await rig.bytesOf('events', 'deliveries', 'attempts')) / 1e6)} bytes for each delivered event`,
    )
    const large = await microsecondsPerEvent()
    compare('from 100,000 to 1,000,000 stored deliveries', small, large)
    const added = (await Promise.all(Array.from({ length: 20 }, () => rig.addPartners(495)))).flat()
    compare('from 100 to 10,000 endpoints, with the same 100 busy', large, await microsecondsPerEvent())
    compare('with each event for another of the 10,000', large, await microsecondsPerEvent([...partners, ...added]))

    const times = []
    for (const path of ['overview', 'partners', 'partners?cursor=9900', 'partners?q=school', 'partners?q=777']) {
      times.push(await time(rig.service.platform, `/platform/${path}`))
    }
    for (const path of await portalQueries(busiest)) times.push(await time(busiest.api, path))
    reportSlowest('portal queries', times, 100)

    const searchTimes = []
    for (const path of await searches(busiest)) searchTimes.push(await time(busiest.api, path))
    reportSlowest('searches', searchTimes, 100)
  })
