import type { LedgerEntry } from '@/lib/contract/ledger'
import type { Download } from '@/lib/contract/operation'
import { exportTypes, type ExportFormat, type Statement } from '@/lib/contract/statements'
import { publicIdOf } from '@/lib/partners/public-id'
import { ROWS_AT_ONCE } from '@/lib/system/database'
import { currentWork, workAs } from '@/lib/system/work'
import { readEntries } from '../ledger/read-entries'
import { drawStatement } from '../statements/get-statement'
import { walkStatements } from '../statements/list-statements'
import type { Language } from './captions'
import { number, text, time, type Row, type Sheet } from './sheet'
import { writeCsv } from './write-csv'
import { writeXlsx } from './write-xlsx'

/** Writing a row into a file takes about this long, which counts toward the partner's share of the thread. */
const SHEET_ROW_MS = 0.15

interface Asked {
  format: ExportFormat
  language: Language
  time_zone?: string
}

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

const statementRow = ({ minutes_by_mode, ...statement }: Statement): Row => ({
  ...statement,
  minutes_full: minutes_by_mode.full,
  minutes_board: minutes_by_mode.board,
})

const entryRow = (entry: LedgerEntry): Row => ({
  ...(entry.kind === 'lesson'
    ? { ...entry, started_at: new Date(entry.started_at), ended_at: new Date(entry.ended_at) }
    : { ...entry, actor: entry.actor?.name || entry.actor?.kind }),
  booked_at: new Date(entry.booked_at),
})

const download = (name: string, sheet: Sheet, { format, language }: Asked): Download => ({
  name: `${name}.${format}`,
  type: exportTypes[format],
  content: format === 'csv' ? writeCsv(sheet) : writeXlsx(sheet, language),
})

/** Entries never change, so a range of ids fixed with the totals agrees with them, whatever is booked meanwhile. */
export async function exportStatement(partnerId: string, month: string, asked: Asked) {
  const { statement, firstId, lastId } = await drawStatement(partnerId, month, asked.time_zone)
  const work = { ...currentWork(), rowMs: SHEET_ROW_MS }
  async function* rows() {
    for (let id = firstId; id <= lastId; id += ROWS_AT_ONCE) {
      const ids = Array.from({ length: Math.min(ROWS_AT_ONCE, lastId - id + 1) }, (_, index) => id + index)
      yield* (await workAs(work, () => readEntries(partnerId, ids))).map(entryRow)
    }
  }
  const publicId = publicIdOf(partnerId)
  const figures = statementRow(statement)
  const totals: Sheet['totals'] = statementColumns.map(({ name }) => [name, figures[name]])
  totals.unshift(['partner_id', publicId])
  const sheet = { name: month, zone: statement.time_zone, totals, columns: entryColumns, rows: rows() }
  return download(`statement-${publicId}-${month}`, sheet, asked)
}

export function exportAllStatements(month: string, asked: Required<Asked>) {
  async function* rows() {
    for await (const { name, statement } of walkStatements(month, asked.time_zone)) {
      yield { ...statementRow(statement), partner_name: name }
    }
  }
  const columns = [text('partner_id', 24), text('partner_name', 32), ...statementColumns]
  return download(
    `statements-${month}`,
    { name: month, zone: asked.time_zone, totals: [], columns, rows: rows() },
    asked,
  )
}
