import { expect, test } from 'vitest'
import { afterCharge, balanceEvents, describeBalance } from './balance-rules'

test.each([
  [3601, 3600, []],
  [3600, 3599, ['balance.low']],
  [3599, 1, []],
  [1, 0, ['balance.exhausted']],
  [0, 0, []],
  [0, 100, []],
  [100, 3600, []],
  [3600, 0, ['balance.low', 'balance.exhausted']],
  [null, 3600, []],
  [null, 3599, ['balance.low']],
  [null, 0, ['balance.low', 'balance.exhausted']],
  [null, null, []],
])('from %s to %s seconds fires %j', (before, after, types) => {
  expect(balanceEvents(before, after)).toEqual(types.map((type) => ({ type, data: describeBalance(after) })))
})

test('a charge stops at 0, and leaves an unmetered partner unmetered', () => {
  expect([afterCharge(61, 60), afterCharge(59, 60), afterCharge(null, 60)]).toEqual([1, 0, null])
})

test('minutes are rounded down', () => {
  expect(describeBalance(3599)).toEqual({ balance_seconds: 3599, balance_minutes: 59 })
  expect(describeBalance(null)).toEqual({ balance_seconds: null, balance_minutes: null })
})
