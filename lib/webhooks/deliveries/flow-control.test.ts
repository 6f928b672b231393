import { describe, expect, test } from 'vitest'
import { allowanceOf, flowAfterAttempt, flowAfterClaim, type Flow } from './flow-control'

const T = Date.parse('2027-01-01T09:00:00Z')
const HOUR = 3_600_000
const open: Flow = { throttle: null, nextStartAt: null, timeoutsInARow: 0, backlogIsNext: false }

function reply(statusCode: number | null, retryAfter: string | null = null, test = false) {
  const error = statusCode === 204 ? null : statusCode ? 'http_status' : 'timeout'
  return { outcome: { statusCode, retryAfter, error }, test } as const
}
const after = (...replies: [at: number, ReturnType<typeof reply>][]) =>
  replies.reduce((flow, [at, one]) => flowAfterAttempt(flow, one, T + at), open)
const startsAt = (flow: Flow, at: number) => allowanceOf(flow, 10, T + at).starts

describe('a hold', () => {
  test.each([
    [429, null, 1000],
    [429, '0', 1000],
    [429, 'soon', 1000],
    [429, '60', 60_000],
    [503, 'Fri, 01 Jan 2027 09:10:00 GMT', 600_000],
    [429, '999999', HOUR],
  ])('after %i with Retry-After %s lasts %i ms, and then one request goes', (status, retryAfter, ms) => {
    const flow = after([0, reply(status, retryAfter)])
    expect([startsAt(flow, ms - 1), startsAt(flow, ms)]).toEqual([0, 1])
  })

  test('follows no other failure', () => {
    expect(after([0, reply(503)], [0, reply(500, '60')])).toEqual(open)
  })

  test('is not shortened by the other requests that were open, but a delivered test ends it', () => {
    const held = [0, reply(429, '60')] as const
    expect(startsAt(after([...held], [5, reply(204)], [6, reply(429)], [7, reply(500, null, true)]), 59_999)).toBe(0)
    expect(after([...held], [5, reply(204, null, true)])).toEqual(open)
  })

  test('ends after an hour of nothing but refusals, and works again once something is taken', () => {
    let flow = after([0, reply(429, '3000')], [3_000_000, reply(429, '3000')])
    expect([startsAt(flow, HOUR - 1), startsAt(flow, HOUR)]).toEqual([0, 1])
    for (const at of [HOUR, 9 * HOUR]) {
      flow = flowAfterAttempt(flow, reply(429, '3000'), T + at)
      expect([startsAt(flow, at), flow.nextStartAt]).toEqual([10, null])
    }
    flow = flowAfterAttempt(flowAfterAttempt(flow, reply(204), T + 10 * HOUR), reply(429), T + 10 * HOUR)
    expect(startsAt(flow, 10 * HOUR)).toBe(0)
  })

  test('leaves no pace five minutes later', () => {
    expect(startsAt(after([0, reply(429)]), 301_000)).toBe(10)
    expect(after([0, reply(429)], [301_000, reply(204)])).toEqual(open)
  })
})

test('a late claim makes up for the beats that it missed, but an idle endpoint saves none up', () => {
  const afterFirst = (queued: boolean) => flowAfterClaim(after([0, reply(429)]), { started: 1, queued }, T + 1000)
  expect([startsAt(afterFirst(true), 1500), startsAt(afterFirst(false), 1500)]).toEqual([2, 1])
})

test('each timeout in a row takes a slot, down to one, and any answer gives all back', () => {
  const timeouts = (count: number) => Array<[number, ReturnType<typeof reply>]>(count).fill([0, reply(null)])
  const flows = [after(...timeouts(1)), after(...timeouts(30)), after(...timeouts(30), [0, reply(500)])]
  expect(flows.map((flow) => allowanceOf(flow, 10, T).concurrency)).toEqual([9, 1, 10])
})

test('a name that is not answered takes a slot too, and one that does not exist takes none', () => {
  const lookUp = (errorCode: string) => ({ outcome: { ...reply(null).outcome, error: 'dns', errorCode }, test: false })
  const counts = ['ETIMEOUT', 'EAI_AGAIN', 'ENOTFOUND'].map((code) => after([0, lookUp(code)]).timeoutsInARow)
  expect(counts).toEqual([1, 1, 0])
})

/** Each makes a receiver's verdict on a request at a time, given its limit a second. */
const limiters: Record<string, (limit: number) => (now: number) => boolean> = {
  'a fixed window'(limit) {
    const counts = new Map<number, number>()
    return (now) => {
      const window = Math.floor(now / (1000 / Math.min(limit, 1)))
      return counts.set(window, (counts.get(window) ?? 0) + 1).get(window)! <= Math.max(limit, 1)
    }
  },
  'a sliding window'(limit) {
    const taken: number[] = []
    return (now) => now - (taken.at(-Math.max(limit, 1)) ?? 0) >= 1000 / Math.min(limit, 1) && taken.push(now) > 0
  },
  'a token bucket': (limit) => bucket(limit, 1 + 2 * limit),
  'nginx with no burst': (limit) => bucket(limit, 1),
}

function bucket(limit: number, size: number) {
  let [tokens, filledAt] = [size, T]
  return (now: number) => {
    ;[tokens, filledAt] = [Math.min(tokens + ((now - filledAt) * limit) / 1000, size), now]
    return tokens >= 1 && tokens-- > 0
  }
}

/** Sends a backlog by the rule, on a clock of its own. An answer takes 20 ms, and a retry waits 2 s. */
function drain(count: number, takes: (now: number, event: number) => boolean, retryAfter: string | null = null) {
  const waiting = Array.from({ length: count }, (_, event) => ({ event, dueAt: T, attempts: 0 }))
  const sent: { delivery: (typeof waiting)[0]; endsAt: number; status: number }[] = []
  const result = { delivered: 0, requests: 0, seconds: 0 }
  for (let now = T, flow = open; waiting.length || sent.length; now++) {
    while (sent[0] && sent[0].endsAt <= now) {
      const { delivery, status } = sent.shift()!
      flow = flowAfterAttempt(flow, reply(status, retryAfter), now)
      if (status === 204) Object.assign(result, { delivered: result.delivered + 1, seconds: (now - T) / 1000 })
      else if (++delivery.attempts < 9) waiting.push({ ...delivery, dueAt: now + 2000 })
    }
    const { concurrency, starts } = allowanceOf(flow, 10, now)
    let started = 0
    for (; started < starts && sent.length < concurrency && waiting[0] && waiting[0].dueAt <= now; started++) {
      const delivery = waiting.shift()!
      sent.push({ delivery, endsAt: now + 20, status: takes(now, delivery.event) ? 204 : 429 })
    }
    result.requests += started
    flow = flowAfterClaim(flow, { started, queued: true }, now)
  }
  return result
}

describe.each(Object.entries(limiters))('a receiver behind %s', (_name, limiter) => {
  test.each([0.2, 1, 2, 10, 100])('that takes %d a second gets everything, near that rate', (limit) => {
    const count = Math.max(120 * limit, 100)
    const { delivered, requests, seconds } = drain(count, limiter(limit))
    expect(delivered).toBe(count)
    expect(count / seconds).toBeGreaterThan(0.8 * limit)
    expect(requests).toBeLessThan((limit < 1 ? 1.6 : 1.3) * count)
  })

  test.each([null, '1'])('that takes 10 a second gets 300 events in under 330 requests, Retry-After %s', (wait) => {
    const { delivered, requests, seconds } = drain(300, limiter(10), wait)
    expect(delivered).toBe(300)
    expect(requests).toBeLessThan(330)
    expect(seconds).toBeLessThan(42)
  })
})

test('one event that is always refused costs a backlog of 1,000 a few seconds', () => {
  const { delivered, requests, seconds } = drain(1001, (_now, event) => event > 0)
  expect([delivered, requests]).toEqual([1000, 1009])
  expect(seconds).toBeLessThan(12)
})
