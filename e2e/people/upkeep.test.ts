import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { checkPassword } from '@/lib/people/accounts/check-password'
import { createPortalLink } from '@/lib/people/accounts/issue-link'
import { eraseExpired } from '@/lib/people/accounts/jobs'
import { startSignIn } from '@/lib/people/accounts/sign-ins'
import { db } from '@/lib/system/database'
import { addCaller, PLATFORM, startRuntime } from '../support/runtime'

let opened: Awaited<ReturnType<typeof startRuntime>>
beforeAll(async () => {
  opened = await startRuntime()
})
afterAll(() => opened.close())

test('the sweep erases only what has expired', async () => {
  const { partnerId } = await addCaller()
  await createPortalLink({ partnerId, actor: PLATFORM }, null, { role: 'developer' })
  await startSignIn(db(), { accountId: null, partnerId, role: 'developer', linkName: null })
  async function leftAfter(hours: number) {
    vi.setSystemTime(Date.now() + hours * 3_600_000)
    await eraseExpired().finally(vi.useRealTimers)
    return { links: await db().oneTimeLink.count(), signIns: await db().signIn.count() }
  }
  expect(await leftAfter(0)).toEqual({ links: 1, signIns: 1 })
  expect(await leftAfter(2)).toEqual({ links: 0, signIns: 1 })
  expect(await leftAfter(9)).toEqual({ links: 0, signIns: 0 })
})

test('guesses at many addresses are checked 30 a second, which never holds up a known browser', async () => {
  const guess = (index: number, browser: string | null) =>
    checkPassword(`${index}@school.test`, 'guess', browser).catch(({ code }) => code)
  // The second does not pass, however slow the machine.
  vi.useFakeTimers({ toFake: ['Date', 'setTimeout', 'clearTimeout'] })
  try {
    const refusals = await Promise.all(Array.from({ length: 33 }, (_, index) => guess(index, null)))
    expect(refusals.filter((code) => code === 'unavailable')).toHaveLength(3)
    expect(await guess(0, 'known')).toBe('wrong_password')
  } finally {
    vi.useRealTimers()
  }
})
