import { once } from 'node:events'
import { createServer } from 'node:net'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { startSenderThread } from '@/lib/webhooks/egress/sender-thread'
import { testAuthority } from '../support/certificates'
import { startReceiver } from '../support/receiver'
import { root } from '../support/service'

async function setUp(handler?, options = {}) {
  const receiver = await startReceiver(handler)
  const listener = { queueChanged: vi.fn(), keptChanged: vi.fn() }
  const settings = { allowedCidrs: ['127.0.0.0/8'], ca: (await testAuthority()).caPem, ...options }
  const sender = startSenderThread(join(root, 'dist/sender.js'), settings, listener)
  onTestFinished(() => (sender.close(), receiver.close()))
  const post = (body, mayWaitMs?) =>
    sender.post({ url: receiver.url, headers: {}, body, deadline: Date.now() + 30_000, mayWaitMs, conceal: [] })
  return { receiver, listener, sender, post }
}

test('each of many requests gets its own answer, and the news of the queue and the pool adds up', async () => {
  const { receiver, listener, sender, post } = await setUp((request, response) => response.end(request.body))
  const bodies = Array.from({ length: 20 }, (_, number) => `Маша № ${number} 🎨`)
  const outcomes = await Promise.all(bodies.map((body) => post(body, 30_000)))
  expect(outcomes.map(({ responseBody }) => responseBody)).toEqual(bodies)
  expect(listener.queueChanged.mock.calls).toContainEqual([new URL(receiver.url).host, 19])
  expect(listener.queueChanged).toHaveBeenLastCalledWith('common lane', 0)
  expect(await sender.inspectCertificate(receiver.url, Date.now() + 30_000)).toMatchObject({
    expiresAt: expect.any(Date),
  })

  const countKept = () => listener.keptChanged.mock.calls.reduce((sum, [, by]) => sum + by, 0)
  expect(countKept()).toBeGreaterThan(0)
  await receiver.close()
  await expect.poll(countKept).toBe(0)
})

test('a fault of ours keeps its name on the way back', async () => {
  const proxy = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1')
  onTestFinished(() => void proxy.close())
  await once(proxy, 'listening')
  const { post } = await setUp(undefined, { proxy: `http://127.0.0.1:${proxy.address().port}` })
  await expect(post('{}')).rejects.toMatchObject({
    name: 'ProxyFault',
    message: expect.stringContaining('EGRESS_PROXY'),
  })
})

test('closing rejects a request that is open, and ends the thread', async () => {
  const { receiver, sender, post } = await setUp(() => {})
  const open = post('{}')
  await expect.poll(() => receiver.requests).toHaveLength(1)
  sender.close()
  await expect(open).rejects.toThrow(/closed before the answer|has ended/)
  await expect.poll(() => post('{}').catch(({ message }) => message)).toBe('The sending thread has ended.')
})
