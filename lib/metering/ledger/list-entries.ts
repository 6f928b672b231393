import type { LedgerEntry, LedgerQuery } from '@/lib/contract/ledger'
import { ROWS_AT_ONCE } from '@/lib/system/database'
import { findEntryIds } from './find-entry-ids'
import { findPositions } from './find-positions'
import { readEntries } from './read-entries'

const END_OF_TIME = new Date('9999-12-31T00:00:00Z')

export async function listEntries(partnerId: string, query: LedgerQuery) {
  const { since = new Date(0), until = END_OF_TIME, cursor = Infinity, limit } = query
  // Entries are booked in the order of their ids, so a period is a range of ids.
  const [start, end] = await findPositions([since, until].map((before) => ({ partnerId, before })))
  const below = Math.min(end!.id + 1, cursor)
  const found = (await findEntryIds(partnerId, query, below, limit + 1)).filter((id) => id > start!.id)

  const ids = found.slice(0, limit)
  const data: LedgerEntry[] = []
  for (let from = 0; from < ids.length; from += ROWS_AT_ONCE) {
    data.push(...(await readEntries(partnerId, ids.slice(from, from + ROWS_AT_ONCE))))
  }
  return { data, next_cursor: found.length > limit ? String(ids.at(-1)) : null }
}
