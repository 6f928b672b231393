import type { Transaction } from '@/lib/system/database'
import type { LessonState } from './rules/lesson-state'

/** The states of those lessons that are known, by key. Their partners must be locked. */
export async function readStates(tx: Transaction, keys: string[]) {
  const rows = await tx.$queryRaw<{ key: string; state: string }[]>`
    SELECT key, state::text FROM lessons WHERE key = ANY(${keys}::text[])`
  return new Map(rows.map(({ key, state }) => [key, JSON.parse(state) as LessonState]))
}
