import { expect, onTestFinished, test } from 'vitest'
import { addCaller, startRuntime } from '@/e2e/support/runtime'
import { withPartnerLock } from './lock-partners'

test("one partner's waiting calls leave connections for the others, and outlive a failed one", async () => {
  onTestFinished((await startRuntime()).close)
  const [busy, other] = [await addCaller(), await addCaller()]
  let fail = () => {}
  const held = new Promise((_resolve, reject) => (fail = () => reject(new Error('failed'))))
  const first = withPartnerLock(busy.partnerId, () => held)
  const waiting = Array.from({ length: 30 }, () => withPartnerLock(busy.partnerId, async () => 'done'))

  expect(await withPartnerLock(other.partnerId, async () => 'served')).toBe('served')
  fail()
  await expect(first).rejects.toThrow('failed')
  expect(await Promise.all(waiting)).toEqual(Array(30).fill('done'))
})
