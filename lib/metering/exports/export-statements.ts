import type { LedgerEntry } from '@/lib/contract/ledger'
import type { Role } from '@/lib/contract/permissions'
import type { Statement } from '@/lib/contract/statements'
import { hideNamesFrom } from '@/lib/metering/ledger/hide-names'
import { publicIdOf } from '@/lib/partners/public-id'
import { ROWS_AT_ONCE } from '@/lib/system/database'
import { downloadSheet, type AskedFile } from '@/lib/system/sheets/download-sheet'
import { number, SHEET_ROW_MS, text, time, type Row, type Sheet } from '@/lib/system/sheets/sheet'
import { currentWork, workAs } from '@/lib/system/work'
import { readEntries } from '../ledger/read-entries'
import { drawStatement } from '../statements/get-statement'
import { walkStatements } from '../statements/list-statements'
import { captions, type FieldName } from './captions'

type Asked = AskedFile & { time_zone?: string }

const statementColumns = [
  text('month', 10),
  text('time_zone', 18),
  text('final', 15),
  ...(['opening_seconds', 'top_up_seconds', 'adjustment_seconds', 'charged_seconds', 'closing_seconds'] as const).map(
    number,
  ),
  ...(['sessions', 'counted_seconds', 'uncovered_seconds', 'unmetered_seconds'] as const).map(number),
  ...(['minutes', 'minutes_full', 'minutes_board'] as const).map(number),
]

const entryColumns = [
  text('kind', 20),
  { ...number('id'), width: 20 },
  time('booked_at'),
  text('external_id', 28),
  ...(
    ['seconds', 'balance_after', 'counted_seconds', 'uncovered_seconds', 'unmetered_seconds', 'minutes'] as const
  ).map(number),
  text('mode', 8),
  time('started_at'),
  time('ended_at'),
  text('lesson_id', 24),
  text('session_id', 35),
  text('reason', 36),
  text('reference', 30),
  text('actor', 28),
  number('set_to'),
]

const statementRow = ({ minutes_by_mode, ...statement }: Statement): Row<FieldName> => ({
  ...statement,
  minutes_full: minutes_by_mode.full,
  minutes_board: minutes_by_mode.board,
})

const entryRow = (entry: LedgerEntry): Row<FieldName> => ({
  ...(entry.kind === 'lesson'
    ? { ...entry, started_at: new Date(entry.started_at), ended_at: new Date(entry.ended_at) }
    : { ...entry, actor: entry.actor?.name || entry.actor?.kind }),
  booked_at: new Date(entry.booked_at),
})

/** Entries never change, so a range of ids fixed with the totals agrees with them, whatever is booked meanwhile. */
export async function exportStatement(partnerId: string, month: string, asked: Asked, reader: Role) {
  const { statement, firstId, lastId } = await drawStatement(partnerId, month, asked.time_zone)
  const work = { ...currentWork(), rowMs: SHEET_ROW_MS }
  async function* rows() {
    for (let id = firstId; id <= lastId; id += ROWS_AT_ONCE) {
      const ids = Array.from({ length: Math.min(ROWS_AT_ONCE, lastId - id + 1) }, (_, index) => id + index)
      yield* (await workAs(work, () => readEntries(partnerId, ids))).map(hideNamesFrom(reader)).map(entryRow)
    }
  }
  const publicId = publicIdOf(partnerId)
  const figures = statementRow(statement)
  const totals: Sheet<FieldName>['totals'] = statementColumns.map(({ name }) => [name, figures[name]])
  totals.unshift(['partner_id', publicId])
  const sheet = { name: month, zone: statement.time_zone, captions, totals, columns: entryColumns, rows: rows() }
  return downloadSheet<FieldName>(`statement-${publicId}-${month}`, sheet, asked)
}

export function exportAllStatements(month: string, asked: Required<Asked>) {
  async function* rows() {
    for await (const { name, statement } of walkStatements(month, asked.time_zone)) {
      yield { ...statementRow(statement), partner_name: name }
    }
  }
  const columns = [text('partner_id', 24), text('partner_name', 32), ...statementColumns]
  return downloadSheet<FieldName>(
    `statements-${month}`,
    { name: month, zone: asked.time_zone, captions, totals: [], columns, rows: rows() },
    asked,
  )
}
