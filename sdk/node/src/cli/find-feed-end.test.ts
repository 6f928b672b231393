import fc from 'fast-check'
import { expect, test } from 'vitest'
import type { FeedQuery } from '../api/resources'
import { sampleEvent } from '../sample-event'
import { findFeedEnd } from './find-feed-end'

const sample = sampleEvent('webhook.test')

test('finds the newest id of any feed without reading all of it', async () => {
  const feeds = fc.record({
    start: fc.integer({ min: 1, max: 2 ** 52 }),
    gap: fc.oneof(fc.constant(1), fc.integer({ min: 1, max: 2 ** 30 })),
    length: fc.constantFrom(0, 1, 999, 1000, 1001, 5000),
  })
  const property = fc.asyncProperty(feeds, async ({ start, gap, length }) => {
    const ids = Array.from({ length }, (_, index) => start + index * gap)
    let read = 0
    const list = async ({ after = 0, limit }: FeedQuery = {}) => {
      const page = ids.filter((id) => id > after).slice(0, limit)
      read += page.length
      return { data: page.map((id) => ({ ...sample, id })), next_after: page.at(-1) ?? after }
    }
    expect(await findFeedEnd({ list })).toBe(ids.at(-1) ?? 0)
    expect(read).toBeLessThanOrEqual(1053)
  })
  await fc.assert(property, { seed: 1, numRuns: 50 })
})
