import { expect, test } from 'vitest'
import { retryWaitMs } from './retry-wait'

const now = Date.parse('2027-01-01T09:00:00Z')
const schedule = [30_000, 7_200_000]

test.each([
  [429, 'Fri, 01 Jan 2027 09:10:00 GMT', 600_000],
  [429, 'Friday, 01-Jan-27 09:10:00 GMT', 600_000],
  [429, 'Fri Jan  1 09:10:00 2027', 600_000],
  [429, 'Fri, 01 Jan 2027 08:00:00 GMT', 30_000],
  [503, ' 120 ', 120_000],
  [429, '0', 30_000],
  [429, '-5', 30_000],
  [429, 'soon', 30_000],
  [429, '999999', 3_600_000],
  [500, '120', 30_000],
])('%i with Retry-After "%s" waits %i ms', (statusCode, retryAfter, wait) => {
  expect(retryWaitMs(schedule, 0, { statusCode, retryAfter }, now)).toBe(wait)
})

test('Retry-After neither shortens a long wait nor adds an attempt', () => {
  const failure = { statusCode: 429, retryAfter: '999999' }
  expect([1, 2].map((step) => retryWaitMs(schedule, step, failure, now))).toEqual([7_200_000, null])
})
