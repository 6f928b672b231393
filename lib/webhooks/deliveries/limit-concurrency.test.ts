import { expect, onTestFinished, test } from 'vitest'
import { startRuntime } from '@/e2e/support/runtime'
import type { Outcome } from '@/lib/webhooks/egress/create-egress'
import { limitConcurrency } from './limit-concurrency'

function afterAttempt(outcome: Partial<Outcome>, limiter = limitConcurrency()) {
  limiter.opened()
  limiter.closed(outcome as Outcome)
  return limiter
}

test('of six endpoints that time out each opens one request, until one answers or ends; others are not held', async () => {
  onTestFinished((await startRuntime()).close)
  const timeOut = () => afterAttempt({ error: 'timeout' })
  const five = Array.from({ length: 5 }, timeOut)
  const mostOpen = () => five.map((limiter) => limiter.mostOpen())
  expect(mostOpen()).toEqual(Array(5).fill(100))

  const sixth = timeOut()
  expect(mostOpen()).toEqual(Array(5).fill(1))
  expect(limitConcurrency().mostOpen()).toBe(100)
  expect(afterAttempt({ error: 'http_status', statusCode: 500 }).mostOpen()).toBe(100)
  sixth.leave()
  expect(mostOpen()).toEqual(Array(5).fill(100))

  timeOut()
  timeOut()
  afterAttempt({ error: null, statusCode: 204 }, five[0])
  expect(mostOpen()).toEqual([100, 1, 1, 1, 1])
})
