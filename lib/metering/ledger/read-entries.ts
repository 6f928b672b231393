import { Problem } from '@/lib/contract/problem'
import { db } from '@/lib/system/database'
import { presentEntry, type StoredEntry } from './present-entry'

/** The entries that have these ids, in the order given. */
export async function readEntries(partnerId: string, ids: number[]) {
  const rows = await db().$queryRaw<{ entry: StoredEntry | null }[]>`
    SELECT (SELECT to_json(entry) FROM ledger_entries entry WHERE partner_id = ${partnerId} AND id = asked.id) AS entry
    FROM unnest(${ids}::bigint[]) WITH ORDINALITY asked(id, place) ORDER BY place`
  return rows.map(({ entry }) => {
    // Only erasing takes an entry away, and what is left of the ledger must not pass for all of it.
    if (!entry) throw new Problem('not_found', 'This partner has just been erased.')
    return presentEntry(entry)
  })
}
