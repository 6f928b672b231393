import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { setRuntime, type Runtime } from '@/lib/system/runtime'
import { limitCalls } from './limit-rate'

beforeAll(() => {
  vi.useFakeTimers()
  setRuntime({ shared: new Map() } as Runtime)
})
afterAll(() => vi.useRealTimers())

test('a partner may make 100 calls a second', async () => {
  for (let call = 0; call < 100; call++) await limitCalls('a')
  await expect(limitCalls('a')).rejects.toMatchObject({ code: 'rate_limited', extra: { retryAfterSeconds: 1 } })
  await expect(limitCalls('b')).resolves.toBeDefined()
  vi.advanceTimersByTime(1000)
  await expect(limitCalls('a')).resolves.toBeDefined()
})
