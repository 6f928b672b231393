import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { startRuntime } from '@/e2e/support/runtime'
import { db } from '@/lib/system/database'
import { checkPassword } from './check-password'
import { requestReset } from './reset-links'

let opened: Awaited<ReturnType<typeof startRuntime>>
beforeAll(async () => {
  // No address here has an account, so nothing is mailed.
  opened = await startRuntime({ env: { SMTP_URL: 'smtp://127.0.0.1:1', MAIL_FROM: 'webhooks@studio.test' } })
})
afterAll(() => opened.close())

const outcomeOf = (attempt: Promise<unknown>) => attempt.catch(({ code }) => code)
const countTries = async () => (await db().throttle.aggregate({ _sum: { points: true } }))._sum.points ?? 0

test.each([
  ['sign-ins', (email: string) => checkPassword(email, 'guess', null)],
  ['requests for a reset', requestReset],
])('of 150 %s with made-up addresses, the refused write nothing', async (_, attempt) => {
  // All in one second, however slow the machine.
  vi.useFakeTimers({ toFake: ['Date', 'setTimeout', 'clearTimeout'] })
  onTestFinished(() => void vi.useRealTimers())
  const before = await countTries()
  const outcomes = await Promise.all(Array.from({ length: 150 }, (_, n) => outcomeOf(attempt(`${n}@nobody.test`))))
  const refused = outcomes.filter((code) => code === 'unavailable').length
  expect(refused).toBe(120)
  expect((await countTries()) - before).toBe(30)
})

test('tries past the limit write nothing', async () => {
  const attempt = () => outcomeOf(checkPassword('locked@nobody.test', 'guess', 'a known browser'))
  for (let count = 0; count < 10; count++) expect(await attempt()).toBe('wrong_password')
  const before = await countTries()
  expect(await attempt()).toBe('rate_limited')
  expect(await countTries()).toBe(before)
})
