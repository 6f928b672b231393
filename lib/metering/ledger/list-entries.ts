import type { LedgerEntry, LedgerQuery } from '@/lib/contract/ledger'
import { partTransaction } from '@/lib/system/part-transaction'
import { searchKey } from '@/lib/system/tokens'
import { findPositions } from './find-positions'
import { ENTRIES_AT_ONCE, readEntries } from './read-entries'

const END_OF_TIME = new Date('9999-12-31T00:00:00Z')

/** Entries are booked in the order of their ids, so a period is a range of ids. */
async function findIds(partnerId: string, { since, until, kind, q, session_id, cursor, limit }: LedgerQuery) {
  const moments = [since ?? new Date(0), until ?? END_OF_TIME]
  const [start, end] = await findPositions(moments.map((before) => ({ partnerId, before })))
  const id = { gt: start!.id, lt: Math.min(end!.id + 1, cursor ?? Infinity) }

  // An id may have spaces around it, and so may a pasted copy of one that has none.
  const keys = q ? [...new Set([q, q.trim()])].map(searchKey) : []
  const searches = keys.flatMap((key) => [{ lessonKey: key }, { externalKey: key }, { referenceKey: key }])
  // A session's few entries are all taken: with an order and a limit, the planner might walk the whole ledger.
  const page: { orderBy?: { id: 'desc' }; take?: number } = session_id
    ? {}
    : { orderBy: { id: 'desc' }, take: limit + 1 }
  const found = new Set<number>()
  // Each search walks an index of its own and stops at a pageful. Joined by OR, they would sort every match.
  for (const search of q ? searches : [{}]) {
    const where = { partnerId, id, kind, sessionId: session_id, ...search }
    const rows = await partTransaction((tx) => tx.ledgerEntry.findMany({ where, select: { id: true }, ...page }))
    for (const row of rows) found.add(Number(row.id))
  }
  return [...found].sort((a, b) => b - a)
}

export async function listEntries(partnerId: string, query: LedgerQuery) {
  const found = await findIds(partnerId, query)
  const ids = found.slice(0, query.limit)
  const data: LedgerEntry[] = []
  for (let from = 0; from < ids.length; from += ENTRIES_AT_ONCE) {
    data.push(...(await readEntries(partnerId, ids.slice(from, from + ENTRIES_AT_ONCE))))
  }
  return { data, next_cursor: found.length > ids.length ? String(ids.at(-1)) : null }
}
