import ms from 'ms'
import { expect, test } from 'vitest'
import { cronOf } from './job-function'

test.each([
  ['1s', '*/1 * * * *'],
  ['90s', '*/2 * * * *'],
  ['1h', '0 */1 * * *'],
  ['6h', '0 */6 * * *'],
  ['2d', '0 0 * * *'],
] as const)('every %s is %s', (period, cron) => {
  expect(cronOf(ms(period))).toBe(cron)
})
