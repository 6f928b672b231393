import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { createConnectionQueue } from './connection-queue'
import { INTAKE } from './work'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

const rest = (owner) => ({ kind: 'rest', owner })
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms))

function open(connections) {
  const queue = createConnectionQueue(connections, Date.now)
  const uses = []
  async function use(work, ms) {
    const askedAt = Date.now()
    const giveBack = await queue.acquire(work)
    uses.push({ who: work.owner || work.kind, waited: Date.now() - askedAt, ms })
    await pause(ms)
    giveBack()
  }
  const keepUsing = (work, ms) =>
    void (async () => {
      for (;;) await use(work, ms)
    })()
  const of = (who) => uses.filter((one) => one.who === who)
  return { queue, use, keepUsing, of, order: () => uses.map(({ who }) => who) }
}

test('intake goes ahead of waiting reads, and their owners take turns', async () => {
  const { use, order } = open(1)
  for (const owner of ['a', 'a', 'a', 'b', 'b']) void use(rest(owner), 1)
  void use(INTAKE, 1)
  await vi.runAllTimersAsync()
  expect(order()).toEqual(['a', 'intake', 'a', 'b', 'a', 'b'])
})

test('on a server, reads leave connections free, and one owner cannot take them all', async () => {
  const { use, of } = open(10)
  for (let count = 0; count < 80; count++) void use(rest('greedy'), 100)
  void use(rest('modest'), 100)
  for (let count = 0; count < 80; count++) void use(rest(`crowd ${count}`), 100)
  for (let count = 0; count < 4; count++) void use(INTAKE, 1)
  await vi.runAllTimersAsync()
  expect([...of('intake'), ...of('modest')].map(({ waited }) => waited)).toEqual([0, 0, 0, 0, 0])
})

test('on a server with traffic, an owner whose reads are slow makes one at a time', async () => {
  const { keepUsing, of } = open(10)
  keepUsing(INTAKE, 1)
  for (let count = 0; count < 4; count++) {
    keepUsing(rest('slow'), 100)
    keepUsing(rest('quick'), 10)
  }
  await vi.advanceTimersByTimeAsync(2000)
  expect(of('slow').length).toBeLessThan(25)
  expect(of('quick').length).toBeGreaterThan(350)
})

test('beside intake that never pauses, the rest still gets about a tenth of the time', async () => {
  const { keepUsing, of } = open(1)
  for (const work of [INTAKE, INTAKE, rest('job')]) keepUsing(work, 5)
  await vi.advanceTimersByTimeAsync(10_000)
  expect((of('job').length * 5) / 10_000).toBeCloseTo(0.1, 1)
})

test('slow reads hold up under a twentieth of the publishes, and do not slow a quick reader', async () => {
  const { use, keepUsing, of, queue } = open(1)
  for (const work of [rest('slow'), rest('slow')]) keepUsing(work, 100)
  setInterval(() => void use(INTAKE, 1), 47)
  setInterval(() => void use(rest('quick'), 1), 101)
  await vi.advanceTimersByTimeAsync(60_000)
  for (const who of ['intake', 'quick']) {
    expect(of(who).filter(({ waited }) => waited > 10).length / of(who).length).toBeLessThan(0.05)
  }
  expect(of('slow').length).toBeGreaterThan(10)
  expect(queue.backlogOf('slow').delayMs).toBeGreaterThan(1000)
  expect(queue.backlogOf('nobody')).toEqual({ count: 0, delayMs: 0, oldestCallMs: 0 })
})

test('with nothing to take in or deliver, slow reads go at full speed', async () => {
  const { use, keepUsing, of } = open(1)
  keepUsing(rest('slow'), 100)
  setInterval(() => void use({ ...INTAKE, periodic: true }, 0), 1000)
  await vi.advanceTimersByTimeAsync(9999)
  expect(of('slow').length).toBeGreaterThan(95)
})

test('on a server, an owner that keeps the thread busy goes one at a time, in the gaps of intake', async () => {
  let busyMs = 0
  const queue = createConnectionQueue(10, () => Date.now() + busyMs)
  const granted = []
  const ask = (work) => queue.acquire(work).then((giveBack) => (granted.push(work.owner), giveBack))
  ;(await ask(INTAKE))()
  for (let count = 0; count < 8; count++) {
    const [giveBack] = await Promise.all([ask(rest('heavy')), vi.advanceTimersByTimeAsync(4)])
    giveBack()
    busyMs += 9
  }
  const endIntake = await ask(INTAKE)
  granted.length = 0
  for (const owner of ['heavy', 'heavy', 'light']) void ask(rest(owner))
  await vi.advanceTimersByTimeAsync(15)
  expect(granted).toEqual(['light'])
  endIntake()
  await vi.advanceTimersByTimeAsync(4)
  expect(granted).toEqual(['light', 'heavy'])
})

test('a queue is bounded in length and in time', async () => {
  const { queue } = open(1)
  await queue.acquire(INTAKE)
  const asked = Promise.allSettled(Array.from({ length: 2001 }, () => queue.acquire(rest('a'))))
  await vi.advanceTimersByTimeAsync(22_000)
  const reasons = (await asked).map(({ reason }) => reason.message)
  expect(reasons.pop()).toContain('Too much work')
  expect(new Set(reasons)).toEqual(new Set(['No database connection became free in time.']))
})
