import { test } from 'vitest'
import { limitingTo } from '../support/receiver-answers'
import { testThatInngestDidAll, useCluster } from './use-cluster'

const cluster = useCluster()

test.concurrent.for([
  ['without', {}],
  ['with', { 'retry-after': '1' }],
] as const)('a receiver that takes 10 a second gets everything, %s Retry-After', async ([name, headers], context) => {
  const { expect } = context
  const { receiver, partner, pending } = await cluster.connect(context, limitingTo(10, headers))
  await partner.publishMany(300)
  await expect.poll(pending, { interval: 500 }).toBe(0)

  const { requests } = receiver
  const rate = (300 / (requests.at(-1)!.at - requests[0]!.at)) * 1000
  console.log(`300 events, ${name} Retry-After: ${requests.length} requests, ${rate.toFixed(1)} delivered a second.`)
  expect((await partner.api.get('/deliveries?status=delivered&limit=1000')).data).toHaveLength(300)
  expect(requests.length).toBeLessThan(600)
})

testThatInngestDidAll(cluster)
