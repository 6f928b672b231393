import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { Inngest } from 'inngest'
import { serve } from 'inngest/node'
import { expect } from 'vitest'
import { keys } from './start-inngest'

/** Runs a second when each delivery has an Inngest run of its own. Its one step does no work at all, so this is that design's best. */
export async function timeRunPerDelivery(baseUrl: string, count: number) {
  const client = new Inngest({ id: 'run-per-delivery', baseUrl, ...keys })
  let done = 0
  let ended = 0
  const deliver = client.createFunction({ id: 'deliver', triggers: { event: 'delivery.due' } }, async ({ step }) => {
    await step.run('deliver', () => ++done)
    ended++
  })
  const server = createServer(serve({ client, functions: [deliver] }))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  try {
    const synced = await fetch(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`, { method: 'PUT' })
    expect(synced.status).toBe(200)
    const startedAt = Date.now()
    await client.send(Array.from({ length: count }, (_, id) => ({ name: 'delivery.due', data: { id } })))
    await expect.poll(() => done).toBeGreaterThanOrEqual(count)
    const rate = count / ((Date.now() - startedAt) / 1000)
    // Runs left unfinished would be retried in the middle of the next scenario.
    await expect.poll(() => ended).toBeGreaterThanOrEqual(count)
    return rate
  } finally {
    await once(server.close(), 'close')
  }
}
