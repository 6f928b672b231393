import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createHandshakeQueue, putOff } from './handshake-queue'

function setUp() {
  const clock = vi.spyOn(performance, 'now').mockReturnValue(0)
  onTestFinished(() => clock.mockRestore())
  const awaitTurn = createHandshakeQueue()
  const admitted: string[] = []
  const ask = (servers: string, keeping = false) =>
    Promise.all([...servers].map((server) => awaitTurn(server, keeping).then(() => admitted.push(server))))
  return { clock, admitted, ask }
}

test('two begin in a turn of the event loop, and more after a long turn', async () => {
  const { clock, admitted, ask } = setUp()
  const all = ask('abcdefghijklmnopqrstuvwxyz')
  await nextTurn()
  expect(admitted).toHaveLength(4)
  clock.mockReturnValue(40)
  await nextTurn()
  expect(admitted).toHaveLength(14)
  await all
})

test('servers take turns, and one that keeps its connections does not wait behind the crowd', async () => {
  const { admitted, ask } = setUp()
  await Promise.all([ask('aaaaabbc'), ask('K', true)])
  expect(admitted.join('')).toBe('aaKabcaba')
})

test('a wait puts the deadline off as far as the lease allows, and a longer one is our fault', () => {
  expect([0, 3000, 8000, 16_000].map((now) => putOff(10_000, 0, now))).toEqual([10_000, 13_000, 18_000, 18_000])
  expect(() => putOff(10_000, 0, 16_001)).toThrow('More new connections')
})
