import { setTimeout as sleep } from 'node:timers/promises'
import { perProcess } from './runtime'
import { INTAKE, workAs } from './work'

const KEPT_MS = 1000

/**
 * For rows that every publish needs and that seldom change. One that was found is kept for a second from when it was
 * asked for. One that was not is never kept, so a new row is seen at once.
 */
export function shortCache<Value>(name: string, load: (key: string) => Promise<Value | null>) {
  const entries = perProcess(name, () => new Map<string, { until: number; value: Promise<Value | null> }>())
  return async (key: string) => {
    const kept = entries().get(key)
    // A look-up that is under way may have begun before the row was made.
    const found = kept && kept.until > performance.now() ? await kept.value : null
    if (found) return found

    const entry = { until: performance.now() + KEPT_MS, value: workAs(INTAKE, () => load(key)) }
    entries().set(key, entry)
    let value: Value | null = null
    try {
      return (value = await entry.value)
    } finally {
      if (!value && entries().get(key) === entry) entries().delete(key)
    }
  }
}

/** Call it after the commit. Once it resolves, no instance still holds the row as it was. */
export const outwaitShortCaches = () => sleep(KEPT_MS * 1.05)
