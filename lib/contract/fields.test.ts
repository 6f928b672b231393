import { expect, test } from 'vitest'
import { formatEventTime, requestTime } from './fields'

test.each([
  '2027-01-01T09:00:00Z',
  '2027-01-01t09:00:00.999999999z',
  ' 2027-01-01 09:00:00-00:00\r\n',
  '2026-12-31T23:30:00-09:30',
  '2027-01-01T12:00:00+0300',
  '2027-01-01 12:00:00+03',
  '2027-01-01 12:00:00 +0300',
  '2027-01-01T12:00:00 03:00',
])('"%s" is nine in the morning, UTC', (text) => {
  expect(formatEventTime(requestTime.parse(text))).toBe('2027-01-01T09:00:00+00:00')
})

test('a leap second is the second before it', () => {
  expect(formatEventTime(requestTime.parse('2016-12-31T23:59:60Z'))).toBe('2016-12-31T23:59:59+00:00')
})

test.each([
  ['2027-01-01T09:00:00', 'no UTC offset'],
  ['01.02.2027 09:00', 'RFC 3339'],
  ['2027-01-01', 'RFC 3339'],
  ['2027-02-29T09:00:00Z', 'not a real date'],
  ['2027-01-01T24:00:00Z', 'not a real date'],
  ['9999-12-31T23:59:59-01:00', 'not a real date'],
])('"%s" is refused: %s', (text, cause) => {
  expect(requestTime.safeParse(text).error?.issues[0]?.message).toContain(cause)
})
