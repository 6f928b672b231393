import { setImmediate } from 'node:timers/promises'

interface Options<Item, Result> {
  /** Gives one result for each item, in order. If it throws, every item of that batch fails. */
  run(items: Item[]): Promise<Result[]>
  /** A batch is closed once its items weigh this much. */
  capacity: number
  weigh?(item: Item): number
}

/**
 * Lets concurrent callers share a commit. One batch runs at a time, and whatever arrives meanwhile forms the next,
 * so a lone caller never waits for company.
 */
export function createBatcher<Item, Result>({ run, capacity, weigh = () => 1 }: Options<Item, Result>) {
  const waiting: { item: Item; resolve(result: Result): void; reject(error: unknown): void }[] = []
  let draining = false

  async function drain() {
    draining = true
    while (waiting.length) {
      // Let the requests and answers that have already arrived join in.
      await setImmediate()
      let size = 0
      for (let weight = 0; weight < capacity && size < waiting.length; size++) weight += weigh(waiting[size]!.item)
      const batch = waiting.splice(0, size)
      try {
        const results = await run(batch.map(({ item }) => item))
        batch.forEach(({ resolve }, index) => resolve(results[index]!))
      } catch (error) {
        batch.forEach(({ reject }) => reject(error))
      }
    }
    draining = false
  }

  return (item: Item) =>
    new Promise<Result>((resolve, reject) => {
      waiting.push({ item, resolve, reject })
      if (!draining) void drain()
    })
}
