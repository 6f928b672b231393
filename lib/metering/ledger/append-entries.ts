import type { SqlTransaction } from '@/lib/system/database'
import { searchKey } from '@/lib/system/tokens'
import { addToTotals, NO_TOTALS, sumOfEntries, unmeteredSecondsOf, type Change, type Totals } from './ledger-rules'

export interface Posting {
  partnerId: string
  change: Change
  seconds: number
  isMetered: boolean
  at: number
}

type LastEntry = Totals & { partner_id: string; id: number; booked_at: string }

async function readLastEntries(tx: SqlTransaction, partnerIds: string[]) {
  const rows = await tx.$queryRaw<{ entry: LastEntry }[]>`
    SELECT to_json(entry) AS entry FROM unnest(${[...new Set(partnerIds)]}::text[]) partner,
    LATERAL (SELECT * FROM ledger_entries WHERE partner_id = partner ORDER BY id DESC LIMIT 1) entry`
  return new Map(rows.map(({ entry }) => [entry.partner_id, entry]))
}

const keyOf = (text?: string | null) => (typeof text === 'string' ? searchKey(text) : null)

const sessionColumns = (sessionId: string, lessonId: string, externalId: string | null) => ({
  session_id: sessionId,
  lesson_id: lessonId,
  lesson_key: keyOf(lessonId),
  external_id: externalId,
  external_key: keyOf(externalId),
})

function columnsOf(change: Change) {
  if (change.kind === 'lesson') {
    return {
      ...change.data,
      ...sessionColumns(change.sessionId, change.data.lesson_id, change.data.external_id),
      counted_seconds: change.countedSeconds,
      uncovered_seconds: change.uncoveredSeconds,
      unmetered_seconds: unmeteredSecondsOf(change),
    }
  }
  const session = change.kind === 'adjustment' ? change.session : undefined
  return {
    reason: change.reason,
    reference: change.reference,
    reference_key: keyOf(change.reference),
    actor_kind: change.actor.kind,
    actor_name: change.actor.name,
    set_to: change.kind === 'set' ? change.seconds : null,
    ...(session && sessionColumns(session.sessionId, session.lessonId, session.externalId)),
  }
}

/** Numbers, dates and totals the entries, and writes them. Their partners must be locked. */
export async function appendEntries(tx: SqlTransaction, postings: Posting[]) {
  const lastEntries = await readLastEntries(
    tx,
    postings.map(({ partnerId }) => partnerId),
  )
  const rows = postings.map(({ partnerId, change, seconds, isMetered, at }) => {
    const last = lastEntries.get(partnerId)
    const totals = addToTotals(last ?? NO_TOTALS, change, seconds)
    const row = {
      ...columnsOf(change),
      ...totals,
      partner_id: partnerId,
      id: (last?.id ?? 0) + 1,
      kind: change.kind,
      // Instances' clocks differ, and a period must be one unbroken run of entries.
      booked_at: new Date(Math.max(at, last ? Date.parse(last.booked_at) : at)).toISOString(),
      seconds,
      balance_after: isMetered ? sumOfEntries(totals) : null,
    }
    lastEntries.set(partnerId, row)
    return row
  })
  await tx.$executeRaw`
    INSERT INTO ledger_entries SELECT * FROM json_populate_recordset(NULL::ledger_entries, ${JSON.stringify(rows)}::json)`
}
