import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createHandshakeQueue } from './handshake-queue'

function setUp() {
  const clock = vi.spyOn(process, 'cpuUsage').mockReturnValue({ user: 0, system: 0 })
  onTestFinished(() => clock.mockRestore())
  const sizes = {}
  const awaitTurn = createHandshakeQueue((name, size) => (sizes[name] = size))
  const admitted: string[] = []
  const ask = (servers: string, keeping = false) =>
    Promise.all([...servers].map((server) => awaitTurn(server, keeping).then(() => admitted.push(server))))
  const askShared = (partners: string) =>
    Promise.all([...partners].map((partner) => awaitTurn('shared', true, partner).then(() => admitted.push(partner))))
  return { clock, admitted, ask, askShared, sizes }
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
  await Promise.all([ask('aaaaabbc'), ask('K', true)])
  expect(admitted.join('')).toBe('aKabcabaa')
})

test('partners on one server take turns, and a lone request does not wait for a round of the others', async () => {
  const { admitted, askShared } = setUp()
  const crowd = askShared([...'abcdef'].map((partner) => partner.repeat(10)).join(''))
  while (new Set(admitted).size < 6) await nextTurn()
  const before = admitted.length
  await askShared('Q')
  expect(before).toBeLessThanOrEqual(12)
  expect(admitted.indexOf('Q') - before).toBeLessThanOrEqual(1)
  await crowd
})

test('a stream of newcomers does not keep an earlier partner from its server', async () => {
  const { admitted, askShared } = setUp()
  await askShared('aaaaBCDEFGH')
  expect(admitted.join('')).toBe('aaaBaCDEFGH')
})

test("one server's long queue counts little toward its lane's", async () => {
  const { ask, sizes } = setUp()
  const all = ask(`${'a'.repeat(50)}bb`)
  expect(sizes).toEqual({ a: 49, b: 2, 'common lane': 12 })
  await all
  expect(sizes).toEqual({ a: 0, b: 0, 'common lane': 0 })
})
