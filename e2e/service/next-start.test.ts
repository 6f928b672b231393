import { expect, onTestFinished, test } from 'vitest'
import { connectPartner } from '../support/connect'
import { BOTH } from '../support/lessons'
import { verifiesWithStripe } from '../support/receiver'
import { startService, temporaryFolder } from '../support/service'
import { freePort } from '../support/wait'

test('a plain `next start` runs the whole product: the API, deliveries, jobs and pages', async () => {
  const env = { PORT: String(await freePort()), LESSON_IDLE: '1s', DATA_DIR: temporaryFolder() }
  const service = await startService({ host: 'next', database: 'embedded', env })
  onTestFinished(service.remove)
  const { partner, receiver, endpoint } = await connectPartner(service)

  const lesson = `/platform/partners/${partner.id}/lessons/algebra/presence`
  await service.platform.put(lesson, { external_id: null, mode: 'board', people: BOTH })
  await service.platform.put(lesson, { external_id: null, mode: 'board', people: [] })
  await expect.poll(() => receiver.requests.map(({ event }) => event.type)).toContain('lesson.ended')
  expect(receiver.requests.every((request) => verifiesWithStripe(request, endpoint.secret))).toBe(true)

  expect((await fetch(`${service.url}/api/health`)).status).toBe(200)
  const page = await fetch(`${service.url}/sign-in`)
  const [, nonce] = /'nonce-(.+?)'/.exec(page.headers.get('content-security-policy')!)!
  expect(await page.text()).toContain(`nonce="${nonce}"`)
  const form = await fetch(`${service.url}/api/auth/callback/credentials`, { method: 'POST', body: 'x'.repeat(70_000) })
  expect(form.status).toBe(413)
})
