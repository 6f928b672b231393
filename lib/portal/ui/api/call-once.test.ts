import { expect, onTestFinished, test, vi } from 'vitest'
import { ApiError } from './call-api'
import { createCallOnce } from './call-once'

test('a key is used again only for the same call, soon after its answer was lost', async () => {
  vi.useFakeTimers()
  onTestFinished(() => void vi.useRealTimers())
  const callOnce = createCallOnce(1000)
  const keys: string[] = []
  const press = (request: string, code: ApiError['code']) =>
    callOnce(request, (key) => (keys.push(key), Promise.reject(new ApiError(code)))).catch(() => {})

  await Promise.all([press('a', 'network'), press('a', 'network')])
  await press('b', 'network')
  await press('a', 'url_invalid')
  await press('a', 'network')
  vi.advanceTimersByTime(1000)
  await press('a', 'network')
  expect(keys.map((key) => keys.indexOf(key))).toEqual([0, 1, 0, 3, 4])
})
