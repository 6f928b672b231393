import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createHandshakeQueue } from './handshake-queue'

function setUp() {
  const clock = vi.spyOn(process, 'cpuUsage').mockReturnValue({ user: 0, system: 0 })
  onTestFinished(() => clock.mockRestore())
  const awaitTurn = createHandshakeQueue(() => {})
  const admitted: string[] = []
  const ask = (servers: string, lane = 'others') =>
    Promise.all([...servers].map((server) => awaitTurn(server, lane).then(() => admitted.push(server))))
  return { clock, admitted, ask }
}

test('one begins in a turn of the event loop, and more after a long turn, but never a crowd', async () => {
  const { clock, admitted, ask } = setUp()
  const all = ask('abcdefghijklmnopqrstuvwxyz')
  await nextTurn()
  expect(admitted).toHaveLength(2)
  clock.mockReturnValue({ user: 16_000, system: 0 })
  await nextTurn()
  expect(admitted).toHaveLength(2 + 3)
  clock.mockReturnValue({ user: 1_000_000, system: 0 })
  await nextTurn()
  expect(admitted).toHaveLength(2 + 3 + 8)
  await all
})

test('servers take turns, and one that keeps its connections does not wait behind the crowd', async () => {
  const { admitted, ask } = setUp()
  await Promise.all([ask('aaaaabbc'), ask('K', 'keeping')])
  expect(admitted.join('')).toBe('aKabcabaa')
})
