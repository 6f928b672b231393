import { expect, test } from 'vitest'
import { createOutageJudge, LONGEST_OUTAGE_MS, type Observed } from './network-outage'

const answered = { ip: '127.0.0.1', statusCode: 500, error: 'http_status', errorCode: null } as const
const dropped = { ip: null, statusCode: null, error: 'timeout', errorCode: null } as const
const THREE = ['a', 'b', 'c']

/** Each of these has answered once. "a" is partner a at host a, and "a@b" is partner a at host b. */
function network(reached = THREE) {
  const judge = createOutageJudge()
  const clock = { now: 0 }
  const attempt = (outcome: Observed['outcome'], names: string[], durationMs = 10) =>
    names.map((name) => {
      const [partner, host = partner] = name.split('@')
      const startedAt = (clock.now += 10) - durationMs
      return judge(partner!, { url: `https://${host}.test/${partner}`, startedAt, durationMs, outcome })
    })
  attempt(answered, reached)
  return { attempt, clock }
}

test.each<Observed['outcome']>([
  dropped,
  { ...dropped, ip: '127.0.0.1', error: 'connection', errorCode: 'EHOSTUNREACH' },
  { ...dropped, error: 'dns', errorCode: 'EAI_AGAIN' },
  { ...dropped, error: 'dns', errorCode: 'ENOTFOUND' },
  { ...dropped, ip: '127.0.0.1', error: 'connection', errorCode: 'PROXY_CONNECT_FAILED' },
])('from the third partner with $error on, it is our outage, until anyone answers', (outcome) => {
  const { attempt } = network()
  expect(attempt(outcome, [...THREE, 'a', 'new'])).toEqual([false, false, true, true, true])
  expect(attempt({ ...dropped, ip: '127.0.0.1' }, ['a'])).toEqual([false])
  expect(attempt(answered, ['other'])).toEqual([false])
  // They stay dead while another answers, so they are no sign of a later outage.
  expect(attempt(outcome, THREE)).not.toContain(true)
  attempt(answered, THREE)
  expect(attempt(outcome, THREE)).toContain(true)
})

test.each([
  ['two partners with many hosts', ['a@1', 'a@2', 'a@3', 'b@4', 'b@5']],
  ['many partners on two hosts', ['a@1', 'b@1', 'c@1', 'd@2']],
])('%s are no outage', (_name, names) => {
  expect(network(names).attempt(dropped, names)).not.toContain(true)
})

test('nor are hosts that never answered, that refuse or hang, or that failed while another answered', () => {
  expect(network(['a', 'b']).attempt(dropped, [...THREE, 'd'])).not.toContain(true)
  expect(network().attempt({ ...dropped, error: 'connection', errorCode: 'ECONNREFUSED' }, THREE)).not.toContain(true)
  expect(network().attempt({ ...dropped, ip: '127.0.0.1' }, THREE)).not.toContain(true)
  expect(network().attempt(dropped, THREE, 10_000)).not.toContain(true)
})

test('an outage has a longest time, and does not begin again without an answer', () => {
  const { attempt, clock } = network()
  attempt(dropped, THREE)
  clock.now += LONGEST_OUTAGE_MS - 20
  expect(attempt(dropped, ['a', ...THREE])).toEqual([true, false, false, false])
})
