import { expect, test } from 'vitest'
import { month } from '@/lib/contract/statements'
import { timeZone } from '@/lib/contract/time-zone'
import { daysOf, monthAt, periodOf } from './calendar'
import { DAY_MS, forecast, headingOf } from './statement-rules'

test.each([
  ['2027-01', 'Europe/Moscow', '2026-12-31T21:00Z', '2027-01-31T21:00Z'],
  ['2027-03', 'Europe/Berlin', '2027-02-28T23:00Z', '2027-03-31T22:00Z'],
  ['2028-02', 'Asia/Kathmandu', '2028-01-31T18:15Z', '2028-02-29T18:15Z'],
  // Clocks there skipped the month's first midnight, and here they showed it twice.
  ['2023-10', 'America/Asuncion', '2023-10-01T04:00Z', '2023-11-01T03:00Z'],
  ['2020-11', 'America/Havana', '2020-11-01T04:00Z', '2020-12-01T05:00Z'],
])('%s in %s runs from %s to %s, and its days leave no gap', (name, zone, from, to) => {
  const [since, until] = [new Date(from), new Date(to)]
  expect(periodOf(name, zone)).toEqual({ since, until })
  const days = daysOf(name, zone)
  expect([since, ...days.map((day) => day.until)]).toEqual([...days.map((day) => day.since), until])
  expect([monthAt(since.getTime(), zone), monthAt(until.getTime() - 1, zone)]).toEqual([name, name])
})

test("a statement is final from 5 minutes after its month's end", () => {
  const isFinalAt = (now: string) => headingOf('2027-01', 'UTC', periodOf('2027-01', 'UTC'), Date.parse(now)).final
  expect([isFinalAt('2027-02-01T00:04:59.999Z'), isFinalAt('2027-02-01T00:05:00Z')]).toEqual([false, true])
})

test('the forecast goes by 14 days, or by the days that a new partner has had', () => {
  expect(forecast(10_500, 14_000, 90 * DAY_MS)).toEqual({ recent_days: 14, seconds_per_day: 1000, days_left: 10 })
  expect(forecast(9000, 6000, 1.5 * DAY_MS)).toEqual({ recent_days: 2, seconds_per_day: 3000, days_left: 3 })
  expect(forecast(9000, 60, 0).days_left).toBe(150)
  expect([forecast(null, 60, 0).days_left, forecast(9000, 0, 0).days_left]).toEqual([null, null])
})

test.each([
  [' europe/moscow\n', 'Europe/Moscow'],
  ['America/New York', 'America/New_York'],
  ['Etc/GMT 3', 'Etc/GMT+3'],
  ['Europe/Kyiv', 'Europe/Kyiv'],
  ['utc', 'UTC'],
])('the zone %j is %s', (given, zone) => expect(timeZone.parse(given)).toBe(zone))

test.each([
  ['+03:00', /is an offset/],
  ['UTC+3', /is an offset/],
  ['MSK', /"MSK" is not an IANA time zone/],
  // ICU would take this for Bangladesh.
  ['BST', /is not an IANA/],
  ['Москва', /is not an IANA/],
  ['2027-01-01T00:00[Europe/Moscow]', /not an IANA/],
])('the zone %j is refused', (given, cause) =>
  expect(timeZone.safeParse(given).error?.issues[0]?.message).toMatch(cause),
)

test.each([
  ['2027-13', /no month 13/],
  ['2027-00', /no month 00/],
  ['01.2027', /written as YYYY-MM/],
  ['2027-01-15', /written as YYYY-MM/],
  ['0027-01', /the year 0027/],
])('the month %j is refused', (given, cause) => expect(month.safeParse(given).error?.issues[0]?.message).toMatch(cause))
