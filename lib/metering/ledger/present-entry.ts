import { formatEventTime, formatTime } from '@/lib/contract/fields'
import type { BalanceEntry, LedgerEntry, LessonEntry } from '@/lib/contract/ledger'
import type { Actor } from '@/lib/partners/record-audit'

/** A row of `ledger_entries` as `to_json` gives it, which spares converting each of its 64-bit numbers. */
export type StoredEntry =
  LessonEntry | (Required<Omit<BalanceEntry, 'actor'>> & { actor_kind: Actor['kind'] | null; actor_name: string })

export function presentEntry(row: StoredEntry): LedgerEntry {
  const { id, seconds, balance_after, session_id, lesson_id, external_id } = row
  const booking = { booked_at: formatTime(new Date(row.booked_at)), seconds, balance_after }
  const session = { session_id, lesson_id, external_id }
  if (row.kind === 'lesson') {
    const { kind, minutes, mode, counted_seconds, uncovered_seconds, unmetered_seconds } = row
    return {
      ...{ id, kind, ...booking, ...session },
      started_at: formatEventTime(new Date(row.started_at)),
      ended_at: formatEventTime(new Date(row.ended_at)),
      ...{ minutes, mode, counted_seconds, uncovered_seconds, unmetered_seconds },
    }
  }
  const { kind, reason, reference, set_to } = row
  return {
    ...{ id, kind, ...booking, reason, reference },
    actor: row.actor_kind && { kind: row.actor_kind, name: row.actor_name },
    ...(kind === 'set' && { set_to }),
    ...(session_id && session),
  }
}
