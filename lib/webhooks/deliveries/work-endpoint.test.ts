import type { ServerResponse } from 'node:http'
import { expect, onTestFinished, test } from 'vitest'
import { startReceiver } from '@/e2e/support/receiver'
import { addCaller, startRuntime } from '@/e2e/support/runtime'
import { sampleOf } from '@/lib/contract/catalog'
import { createEndpoint } from '@/lib/webhooks/endpoints/create-endpoint'
import { publishBatch } from '@/lib/webhooks/events/publish-events'
import { db } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { workEndpoint } from './work-endpoint'

test('in a crowded process an endpoint opens one request, and all that it may once it answers', async () => {
  onTestFinished((await startRuntime()).close)
  const held: ServerResponse[] = []
  const receiver = await startReceiver((_request, response) => held.push(response))
  onTestFinished(receiver.close)
  const caller = await addCaller()
  const { id } = await createEndpoint(caller, { url: receiver.url })
  await publishBatch(Array(11).fill({ ...sampleOf('webhook.test', new Date()), partner_id: caller.partnerId }))
  runtime().shared.set('open requests', { open: 5000, silent: new Set() })

  const { done } = workEndpoint(id, { signal: new AbortController().signal, pollMs: 50 })
  await expect.poll(() => held.length).toBeGreaterThan(0)
  expect(await db().lease.count()).toBe(1)
  held.pop()!.end()
  await expect.poll(() => held).toHaveLength(10)
  held.forEach((response) => response.end())
  expect(await done).toEqual({ nextDueInMs: null })
})
