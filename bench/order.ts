import { joinOf } from '@/e2e/support/order'
import { startReceiver } from '@/e2e/support/receiver'
import { waitFor } from '@/e2e/support/wait'
import { median, now, report, whole } from './figures'
import { withRig, type Rig } from './start-rig'

/** `ORDER_SCALE=0.1` makes a short trial. */
const SCALE = Number(process.env.ORDER_SCALE ?? 1)
const [EVENTS, BLOCKED, PACED_SECONDS] = [3000 * SCALE, 10_000 * SCALE, 60 * SCALE]
const [ROUNDS, BATCH, EVENTS_A_LESSON] = [5, 250, 5]

async function addEndpoint(rig: Rig, settings: object) {
  const partner = await rig.service.addPartner()
  const { id }: { id: string } = await partner.api.put('/webhook', { url: `${rig.sink.url}/hook`, ...settings })
  async function publish(count: number, lessonOf: (number: number) => string) {
    for (let from = 0; from < count; from += BATCH) {
      const size = Math.min(BATCH, count - from)
      await rig.platform.events.createBatch(
        Array.from({ length: size }, (_, place) => joinOf(partner.id, lessonOf(from + place))),
      )
    }
  }
  return { ...partner, endpointId: id, publish }
}

type Subject = Awaited<ReturnType<typeof addEndpoint>>

/** Events a second, from the first publish to the last arrival. A lesson's events follow one another. */
async function rateOf(rig: Rig, { publish }: Subject) {
  const start = now()
  await publish(EVENTS, (number) => `${start}-${Math.floor(number / EVENTS_A_LESSON)}`)
  return (EVENTS / (Math.max(...(await rig.sink.take(EVENTS)).values()) - start)) * 1000
}

/** Each round measures both, one after the other. */
async function compare(rig: Rig, name: string, subject: Subject, base: Subject, aim: number) {
  const rounds = []
  for (let round = 0; round < ROUNDS; round++)
    rounds.push([await rateOf(rig, subject), await rateOf(rig, base)] as const)
  const ratio = median(rounds.map(([own, other]) => own / other))
  const rate = whole(median(rounds.map(([own]) => own)))
  report(`${name}: ${ratio.toFixed(2)}, at ${rate} a second`, `at least ${aim}`, ratio >= aim)
}

/** Puts deliveries of one lesson behind a failure, whose retry the benchmark does not wait for. */
async function block(rig: Rig, { api, publish }: Subject) {
  const refusing = await startReceiver((_request, response) => response.writeHead(500).end())
  await api.put('/webhook', { url: refusing.url })
  await publish(1 + BLOCKED, () => 'blocked')
  await waitFor('the last to wait its turn', async () => (await api.get('/deliveries?limit=1')).data[0].waiting_for)
  await waitFor('the failure', async () => (await api.get('/webhook')).health.failing_since)
  await api.put('/webhook', { url: `${rig.sink.url}/hook` })
  await refusing.close()
}

async function measureOrder(rig: Rig, database: string) {
  await rig.restart({ RETRY_SCHEDULE: '12h' })
  const plain = await addEndpoint(rig, {})
  const [ordered, blocked] = [await addEndpoint(rig, { ordered: true }), await addEndpoint(rig, { ordered: true })]
  const plainRate = async () => median([await rateOf(rig, plain), await rateOf(rig, plain), await rateOf(rig, plain)])
  await plainRate()
  const alone = await plainRate()
  await block(rig, blocked)
  const beside = (await plainRate()) / alone
  report(
    `${database}, a plain endpoint with ordered ones about, to one without: ${beside.toFixed(2)}`,
    'at least 0.95',
    beside >= 0.95,
  )
  await compare(rig, `${database}, ordered to unordered`, ordered, plain, 0.8)
  await compare(rig, `${database}, beside ${whole(BLOCKED)} blocked to beside none`, blocked, ordered, 0.9)
}

async function measurePace(rig: Rig, database: string, perSecond: number) {
  const receiver = await startReceiver((_request, response) => setTimeout(() => response.end(), 200))
  const { api, publish } = await addEndpoint(rig, { url: receiver.url, max_per_second: perSecond })
  const count = Math.ceil(perSecond * PACED_SECONDS) + 1
  await publish(count, String)
  await waitFor(
    'the backlog',
    async () => receiver.requests.length >= count && !(await api.get('/webhook')).health.pending,
    300_000,
  )
  await receiver.close()
  const starts: number[] = []
  for (const { id } of (await api.get('/deliveries?limit=1000')).data)
    starts.push(Date.parse((await waitFor('a delivery', () => api.get(`/deliveries/${id}`))).attempts[0].started_at))
  starts.sort((a, b) => a - b)
  const rate = ((count - 1) / (starts.at(-1)! - starts[0]!)) * 1000
  const gap = Math.min(...starts.slice(1).map((start, place) => start - starts[place]!))
  report(
    `${database}, limited to ${perSecond} a second: ${rate.toFixed(2)} over ${PACED_SECONDS} s, at least ${gap} ms apart`,
    'never above, and within 5%',
    gap >= 1000 / perSecond && rate >= 0.95 * perSecond,
  )
}

export async function benchOrder() {
  for (const database of ['postgres', 'embedded'] as const) {
    await withRig(database, async (rig) => {
      await Promise.all([0.5, 2, 10].map((perSecond) => measurePace(rig, database, perSecond)))
      await measureOrder(rig, database)
    })
  }
}
