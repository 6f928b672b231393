import { expect, onTestFinished, test, vi } from 'vitest'
import { createBackpressure } from './create-backpressure'

const urlOf = (host) => `https://${host}/hook`

function congest() {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const { listener, backpressure } = createBackpressure()
  listener.queueChanged('common lane', 400)
  return { listener, backpressure, called: [] }
}

test('a long queue holds back only the servers of its own lane that have no connection open', () => {
  const { listener, backpressure } = createBackpressure()
  const congested = () => ['closing', 'lapsed', 'open'].filter((host) => backpressure.isCongested(urlOf(host)))
  listener.keptChanged('open', 1)
  listener.keptChanged('lapsed', 1)
  listener.keptChanged('lapsed', -1)
  listener.queueChanged('common lane', 299)
  expect(congested()).toEqual([])
  listener.queueChanged('lapsed', 300)
  expect(congested()).toEqual(['lapsed'])
  listener.queueChanged('lapsed', 0)
  listener.queueChanged('common lane', 300)
  expect(congested()).toEqual(['closing'])
  listener.queueChanged('keeping lane', 300)
  expect(congested()).toEqual(['closing', 'lapsed'])
})

test('an endpoint that waits for the first time is not behind all that came back with a backlog', async () => {
  const { listener, backpressure, called } = congest()
  for (const host of 'abcdXY') backpressure.waitForRoom(urlOf(host), () => void called.push(host), 'XY'.includes(host))
  listener.queueChanged('common lane', 0)
  await vi.advanceTimersByTimeAsync(100)
  expect(called.join('')).toBe('XaYbcd')
})

test('those that wait are called in order, as many as the queue has room for, and nobody passes them', async () => {
  const { listener, backpressure, called } = congest()
  let leave
  for (const host of 'abc')
    backpressure.waitForRoom(urlOf(host), () => (called.push(host), new Promise((resolve) => (leave = resolve))))
  await vi.advanceTimersByTimeAsync(1000)
  expect(called).toEqual([])
  listener.queueChanged('common lane', 280)
  await vi.advanceTimersToNextTimerAsync()
  await vi.advanceTimersToNextTimerAsync()
  expect([called, backpressure.isCongested(urlOf('d'))]).toEqual([['a', 'b'], true])
  leave()
  await vi.advanceTimersByTimeAsync(100)
  expect([called, backpressure.isCongested(urlOf('d'))]).toEqual([['a', 'b', 'c'], false])
})
