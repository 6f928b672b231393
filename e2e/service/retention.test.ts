import { expect, onTestFinished, test } from 'vitest'
import { BOTH, reporter } from '../support/lessons'
import { query } from '../support/postgres'
import { startReceiver } from '../support/receiver'
import { startService } from '../support/service'

test('with RETENTION=2s only a pending event stays, names go, and ids are not reused from an empty table', async () => {
  const env = { RETENTION: '2s', LESSON_IDLE: '1s' }
  const service = await startService({ env })
  const receiver = await startReceiver()
  onTestFinished(service.remove)
  onTestFinished(receiver.close)
  const partner = await service.addPartner()
  const endpoint = await partner.api.put('/webhook', { url: receiver.url, event_types: ['balance.low'] })
  const feed = async () => (await partner.api.get('/events')).data

  await partner.api.patch(`/endpoints/${endpoint.id}`, { paused: true })
  const pending = await partner.api.post('/webhook/test')
  const report = reporter(service.platform, partner.id, 'lesson-1', Date.now() - 2000)
  await report(0, BOTH)
  await report(1, [])
  const last = await partner.publish()
  await expect.poll(async () => (await partner.api.get('/lesson-sessions')).data).toEqual([])
  await expect.poll(feed).toEqual([pending])
  expect(await query(service.env.DATABASE_URL!, 'SELECT * FROM lesson_marks')).toEqual([])

  await partner.api.patch(`/endpoints/${endpoint.id}`, { paused: false })
  await expect.poll(feed).toEqual([])
  expect(receiver.requests[0]!.event).toEqual(pending)
  expect(
    await query(service.env.DATABASE_URL!, 'SELECT id FROM events UNION SELECT delivery_id FROM attempts'),
  ).toEqual([])
  expect((await partner.publish()).id).toBeGreaterThan(last.id)
})
