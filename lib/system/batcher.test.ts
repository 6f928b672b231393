import { expect, test } from 'vitest'
import { createBatcher } from './batcher'

test('concurrent callers share batches up to the capacity, and a failed batch fails only its own', async () => {
  const batches: number[][] = []
  const double = createBatcher({
    capacity: 5,
    weigh: (item: number) => item,
    async run(items) {
      batches.push(items)
      if (items.includes(9)) throw new Error('away')
      return items.map((item) => item * 2)
    },
  })
  const results = await Promise.all([2, 3, 9, 1].map((item) => double(item).catch((error) => error.message)))
  expect(results).toEqual([4, 6, 'away', 2])
  expect(batches).toEqual([[2, 3], [9], [1]])
})
