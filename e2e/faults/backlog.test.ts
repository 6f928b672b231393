import { once } from 'node:events'
import { createServer, type AddressInfo, type Socket } from 'node:net'
import { expect, onTestFinished, test } from 'vitest'
import { joined } from '../support/api'
import { query, startPostgres } from '../support/postgres'
import { startReceiver } from '../support/receiver'
import { startService } from '../support/service'
import { waitFor } from '../support/wait'
import { HEAP_CAP, peakMegabytes } from './memory'

test('the database restarts in the middle of a backlog: 503 meanwhile, then delivery resumes unaided', async () => {
  const postgres = await startPostgres()
  onTestFinished(postgres.remove)
  const service = await startService({ env: { DATABASE_URL: postgres.url, DELIVERY_TIMEOUT: '5s' } })
  onTestFinished(service.remove)
  let crashed: Promise<void> | undefined
  const receiver = await startReceiver((_request, response) => {
    if (receiver.requests.length === 200) crashed = postgres.crash()
    void Promise.resolve(crashed).then(() => response.end())
  })
  onTestFinished(receiver.close)
  const partner = await service.addPartner()
  await partner.api.put('/webhook', { url: receiver.url })
  const events = await partner.publishMany(600)
  await waitFor('the crash', () => crashed?.then(() => true))

  for (const answer of [
    await service.platform.call('POST', '/platform/events', joined(partner.id)),
    await partner.api.call('GET', '/deliveries'),
  ]) {
    expect([answer.status, answer.body.code, answer.headers.get('retry-after')]).toEqual([503, 'unavailable', '1'])
  }
  expect((await fetch(`${service.url}/api/health`)).status).toBe(503)
  expect(receiver.requests.length).toBeLessThan(events.length)

  await postgres.start()
  // Asked of the database, so that no request can be what wakes the service.
  const tally = () => query(postgres.url, 'SELECT status, attempt_count, count(*)::int FROM deliveries GROUP BY 1, 2')
  await expect.poll(tally, { timeout: 80_000 }).toEqual([{ status: 'delivered', attempt_count: 1, count: 600 }])
  expect(new Set(receiver.requests.map(({ event }) => event.id)).size).toBe(events.length)
  expect((await fetch(`${service.url}/api/health`)).status).toBe(200)
})

test("one partner floods endpoints that never answer: another's event waits for none of it, and memory stays bounded", async () => {
  // No hanging attempt ends during the test, so whatever waited for one would never arrive.
  const service = await startService({ database: 'postgres', env: { ...HEAP_CAP, DELIVERY_TIMEOUT: '10m' } })
  const sockets: Socket[] = []
  const silent = createServer((socket) => sockets.push(socket.on('error', () => {})))
  await once(silent.listen({ host: '127.0.0.1', backlog: 4096, port: 0 }), 'listening')
  const receiver = await startReceiver()
  onTestFinished(async () => {
    await Promise.all([service.remove(), receiver.close()])
    sockets.forEach((socket) => socket.destroy())
    silent.close()
  })
  const [flooder, other] = [await service.addPartner(), await service.addPartner()]
  await other.api.put('/webhook', { url: receiver.url })
  for (let number = 0; number < 20; number++) {
    const url = `https://127.0.0.1:${(silent.address() as AddressInfo).port}/${number}`
    await flooder.api.post('/endpoints', { url, max_in_flight: 100 })
  }
  await flooder.publishMany(500)
  await waitFor('every slot to hang', () => sockets.length >= 2000)

  for (let round = 1; round <= 3; round++) {
    await flooder.publishMany(1000)
    const event = await other.publish()
    await expect.poll(() => receiver.requests.at(-1)?.event).toEqual(event)
  }
  expect(sockets).toHaveLength(2000)
  expect(peakMegabytes(service)).toBeLessThan(600)
})
