/** The embedded database cannot interrupt a statement, so this is about how long a publish may wait behind one. */
const TARGET_MS = 5
const FEWEST_ROWS = 25
const MOST_ROWS = 2000

/**
 * Returns a runner for one kind of statement that gives it as many rows as take a few milliseconds. No fixed number
 * would do: a row may have one attempt or hundreds, and the two databases differ severalfold.
 * Call it inside a transaction, so that the wait for a connection is not counted.
 */
export function createPartSizer() {
  let limit = 4 * FEWEST_ROWS
  return async <Result>(statement: (limit: number) => Promise<Result>) => {
    const startedAt = performance.now()
    const result = await statement(limit)
    const growth = Math.min(TARGET_MS / (performance.now() - startedAt), 1.5)
    limit = Math.round(Math.min(Math.max(limit * growth, FEWEST_ROWS), MOST_ROWS))
    return result
  }
}
