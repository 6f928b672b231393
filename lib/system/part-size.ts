/** The embedded database cannot interrupt a statement, so this is about how long a publish may wait behind one. */
const TARGET_MS = 4

/**
 * Returns a runner for one kind of statement, which gives it as many rows as take a few milliseconds. No fixed number
 * would do: a row may have one attempt or hundreds, and the two databases differ severalfold. `fewest` keeps the work
 * moving on a slow network. Call the runner inside a transaction, so that the wait for a connection is not counted.
 */
export function createPartSizer(fewest = 25, most = 2000) {
  let limit = Math.min(4 * fewest, most)
  return async <Result>(statement: (limit: number) => Promise<Result>) => {
    const startedAt = performance.now()
    const result = await statement(limit)
    const growth = Math.min(TARGET_MS / (performance.now() - startedAt), 1.5)
    limit = Math.round(Math.min(Math.max(limit * growth, fewest), most))
    return result
  }
}
