import fc from 'fast-check'
import { expect, test } from 'vitest'
import { judgeAlert, nothingTold, type Health } from './judge-alert'

type Outcome = 'delivered' | 'failed' | 'gave up' | 'nothing'

const DAY = 24 * 60

/** Plays one attempt a minute, and returns each mail as "minute kind". */
function play(minutes: number, outcomeAt: (minute: number) => Outcome) {
  const health: Health = { failingSince: null, lastUndeliveredAt: null, lastDeliveredAt: null }
  const mails: string[] = []
  let told = nothingTold
  for (let minute = 0; minute < minutes; minute++) {
    const now = new Date(Date.UTC(2027, 0, 1, 0, minute))
    const outcome = outcomeAt(minute)
    if (outcome === 'delivered') Object.assign(health, { failingSince: null, lastDeliveredAt: now })
    else if (outcome !== 'nothing') health.failingSince ??= now
    if (outcome === 'gave up') health.lastUndeliveredAt = now
    for (let alert; (alert = judgeAlert(health, told, now)); told = alert.told) mails.push(`${minute} ${alert.kind}`)
  }
  return mails
}

const downDuring =
  (...spans: [number, number][]) =>
  (minute: number) =>
    spans.some(([from, to]) => minute >= from && minute < to) ? 'failed' : 'delivered'

test('an outage of three days, in which event after event is given up, makes three mails', () => {
  const mails = play(4 * DAY, (minute) => (minute < 1360 ? 'failed' : minute < 3 * DAY ? 'gave up' : 'delivered'))
  expect(mails).toEqual(['15 failing', '1360 undelivered', `${3 * DAY} recovered`])
})

test('outages shorter than 15 minutes make none', () => {
  expect(play(DAY, (minute) => (minute % 16 < 15 ? 'failed' : 'delivered'))).toEqual([])
})

test('an endpoint that fails for 20 minutes in every 21 is told of about once in six hours', () => {
  const mails = play(DAY, (minute) => (minute % 21 < 20 ? 'failed' : 'delivered'))
  expect(mails.filter((mail) => mail.endsWith('failing'))).toHaveLength(4)
})

test('a relapse that lasts is told after 30 minutes, and an outage on another day after 15 again', () => {
  expect(play(2 * DAY, downDuring([0, 20], [60, 200], [DAY, DAY + 20]))).toEqual([
    '15 failing',
    '20 recovered',
    '90 failing',
    '200 recovered',
    `${DAY + 15} failing`,
    `${DAY + 20} recovered`,
  ])
})

test('events given up in the quiet hours after such a mail are told when those end', () => {
  const mails = play(DAY, (minute) => (minute === 0 || minute === 60 ? 'gave up' : 'delivered'))
  expect(mails).toEqual(['0 undelivered', '1 recovered', '360 undelivered'])
})

test('events given up long before mail was turned on are not news', () => {
  const health = { failingSince: null, lastDeliveredAt: null, lastUndeliveredAt: new Date('2027-01-01') }
  expect(judgeAlert(health, nothingTold, new Date('2027-01-03'))).toBeNull()
})

test('whatever an endpoint does, a day has few mails, and a recovery follows only bad news', () => {
  const outcome = fc.constantFrom<Outcome>('delivered', 'failed', 'gave up', 'nothing')
  const spells = fc.array(fc.tuple(outcome, fc.integer({ min: 1, max: 70 })), { minLength: 1, maxLength: 12 })
  fc.assert(
    fc.property(spells, (pattern) => {
      const cycle = pattern.flatMap(([each, minutes]) => Array<Outcome>(minutes).fill(each))
      const kinds = play(DAY, (minute) => cycle[minute % cycle.length]!).map((mail) => mail.split(' ')[1])
      expect(kinds.length).toBeLessThanOrEqual(20)
      expect(kinds.join()).not.toMatch(/^recovered|recovered,recovered|failing,(undelivered,)?failing/)
    }),
    { seed: 15, numRuns: 200 },
  )
})
