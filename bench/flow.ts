import { joined } from '@/e2e/support/api'
import { startPostgres } from '@/e2e/support/postgres'
import { startReceiver } from '@/e2e/support/receiver'
import { limitingTo } from '@/e2e/support/receiver-answers'
import { startService, type Service } from '@/e2e/support/service'
import { waitFor } from '@/e2e/support/wait'
import { report, whole } from './figures'

const [EVENTS, PER_SECOND] = [300, 10]
const [BACKLOG, ANSWER_MS] = [50_000, 200]

/** Each instance is given its part of the events, so that all of them work the endpoint. */
async function measureRefusals(name: string, instances: Service[], headers: Record<string, string>) {
  const receiver = await startReceiver(limitingTo(PER_SECOND, headers))
  const { id, api } = await instances[0]!.addPartner()
  await api.put('/webhook', { url: receiver.url })
  for (const { platform } of instances) {
    const events = Array.from({ length: EVENTS / instances.length }, () => joined(id))
    await platform.post('/platform/events/batch', { events })
  }
  await waitFor('the last event', () => new Set(receiver.requests.map(({ event }) => event.id)).size === EVENTS)
  await waitFor('the last retry', async () => !(await api.get('/webhook')).health.pending)
  const delivered = (await api.get('/deliveries?status=delivered&limit=1000')).data.length
  const { requests } = receiver
  const rate = (delivered / (requests.at(-1)!.at - requests[0]!.at)) * 1000
  report(
    `${name}: ${delivered} of ${EVENTS} delivered in ${requests.length} requests, ${rate.toFixed(1)} a second`,
    `all, in under 600, near ${PER_SECOND} a second`,
    delivered === EVENTS && requests.length < 600 && rate > 0.75 * PER_SECOND,
  )
  await receiver.close()
}

async function measureResume(service: Service) {
  const receiver = await startReceiver((_request, response) => setTimeout(() => response.end(), ANSWER_MS))
  const { api, publish, publishMany } = await service.addPartner()
  const { id } = await api.put('/webhook', { url: receiver.url })
  await api.patch(`/endpoints/${id}`, { paused: true })
  for (let published = 0; published < BACKLOG; published += 1000) await publishMany(1000)
  await api.patch(`/endpoints/${id}`, { paused: false })
  for (const [name, send] of Object.entries({ 'a test': () => api.post('/webhook/test'), 'a new event': publish })) {
    const sentAt = Date.now()
    const event = await send()
    const { at } = await waitFor(name, () => receiver.requests.find((request) => request.event.id === event.id))
    report(`${name} beside ${whole(BACKLOG)} resumed: ${at - sentAt} ms`, 'two answers', at - sentAt < 2 * ANSWER_MS)
  }
  await receiver.close()
}

export async function benchFlow() {
  const postgres = await startPostgres()
  const env = { RETRY_SCHEDULE: '2s,'.repeat(8) }
  const embedded = await startService({ database: 'embedded', env })
  const onServer = { env: { ...env, DATABASE_URL: postgres.url } }
  const two = [await startService(onServer), await startService(onServer)]
  try {
    const runs = Object.entries({ embedded: [embedded], 'two instances': two }).flatMap(([name, instances]) => [
      measureRefusals(`${name}, bare 429`, instances, {}),
      measureRefusals(`${name}, Retry-After`, instances, { 'retry-after': '1' }),
    ])
    await Promise.all(runs)
    await measureResume(two[0]!)
  } finally {
    await Promise.all([embedded, ...two].map(({ remove }) => remove()))
    await postgres.remove()
  }
}
