import type { LedgerQuery } from '@/lib/contract/ledger'
import type { Transaction } from '@/lib/system/database'
import { partTransaction } from '@/lib/system/part-transaction'
import { searchKey } from '@/lib/system/tokens'

type Filters = Pick<LedgerQuery, 'kind' | 'q' | 'session_id'>
type Match = { id: bigint }

/**
 * Each filter walks an index of its own. Bounds are spelled as rows, and further filters stand outside `OFFSET 0`, so
 * that no other index fits: given `id < …`, a planner with no statistics yet walked the whole ledger by its primary key.
 */
async function findMatches(tx: Transaction, partnerId: string, filters: Filters, below: number, count: number) {
  const { kind = null, q, session_id } = filters
  // An id may have spaces around it, and so may a pasted copy of one that has none.
  const keys = q ? [...new Set([q, q.trim()])].map(searchKey) : null
  if (session_id) {
    return tx.$queryRaw<Match[]>`
      SELECT id FROM (SELECT * FROM ledger_entries WHERE session_id = ${session_id} OFFSET 0) entry
      WHERE partner_id = ${partnerId} AND id < ${below} AND kind = coalesce(${kind}, kind)
        AND coalesce(ARRAY[lesson_key, external_key, reference_key] && ${keys}::text[], true)`
  }
  if (!keys) {
    return tx.$queryRaw<Match[]>`
      SELECT id FROM ledger_entries WHERE partner_id = ${partnerId} AND kind >= ${kind} AND (kind, id) < (${kind}, ${below})
      ORDER BY kind DESC, id DESC LIMIT ${count}`
  }
  return tx.$queryRaw<Match[]>`
    SELECT id FROM unnest(${keys}::text[]) key, LATERAL (
      (SELECT id FROM (
        SELECT id, kind FROM ledger_entries WHERE partner_id = ${partnerId}
          AND lesson_key >= key AND (lesson_key, id) < (key, ${below}) ORDER BY lesson_key DESC, id DESC OFFSET 0
      ) entry WHERE kind = coalesce(${kind}, kind) LIMIT ${count})
      UNION ALL
      (SELECT id FROM (
        SELECT id, kind FROM ledger_entries WHERE partner_id = ${partnerId}
          AND external_key >= key AND (external_key, id) < (key, ${below}) ORDER BY external_key DESC, id DESC OFFSET 0
      ) entry WHERE kind = coalesce(${kind}, kind) LIMIT ${count})
      UNION ALL
      SELECT id FROM (
        SELECT id, kind FROM ledger_entries WHERE partner_id = ${partnerId} AND reference_key = key OFFSET 0
      ) entry WHERE id < ${below} AND kind = coalesce(${kind}, kind)
    ) found`
}

/** The ids of the newest `count` entries below an id that pass the filters, newest first. */
export async function findEntryIds(partnerId: string, filters: Filters, below: number, count: number) {
  // Ids have no gap.
  if (!filters.kind && !filters.q && !filters.session_id) {
    return Array.from({ length: Math.min(count, below - 1) }, (_, index) => below - 1 - index)
  }
  const matches = await partTransaction((tx) => findMatches(tx, partnerId, filters, below, count))
  return [...new Set(matches.map(({ id }) => Number(id)))].sort((a, b) => b - a).slice(0, count)
}
