import type { ReadableStream } from 'node:stream/web'
import { writeXlsxStream } from 'hucre/xlsx'
import { inZone } from '../in-zone'
import type { Cell, Language, Sheet } from './sheet'

// "@" keeps an id such as 007 text even after someone edits its cell.
const formats = { text: '@', number: '#,##0', time: 'yyyy-mm-dd hh:mm:ss' }

// The library lets these through: "_x0041_" would be read as "A", and at U+FFFF LibreOffice drops the rest of the sheet.
const UNESCAPED = /_(?=x[0-9a-f]{4}_)|[\uFFFE\uFFFF]/gi
const escapeCharacter = (character: string) =>
  `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`

function toXlsx(cell: Cell, zone: string) {
  if (typeof cell === 'string') return cell.replace(UNESCAPED, escapeCharacter)
  if (typeof cell === 'boolean') return String(cell)
  if (!(cell instanceof Date)) return cell ?? null
  // A spreadsheet's times have no zone. Its fractions would round 23:59:59.5 into the next month.
  const wallClock = cell.getTime() + inZone(cell.getTime(), zone).offsetNanoseconds / 1e6
  return new Date(Math.floor(wallClock / 1000) * 1000)
}

/** The totals, and under them the table. Rows past a sheet's limit go on to another sheet. */
export function writeXlsx<Name extends string>(
  { name, zone, captions, totals, columns, rows }: Sheet<Name>,
  language: Language,
) {
  async function* lines() {
    for (const [total, value] of totals) yield [total, toXlsx(value, zone), captions[total][language]]
    if (totals.length) yield []
    yield columns.map((column) => captions[column.name][language])
    yield columns.map((column) => column.name)
    for await (const row of rows) yield columns.map((column) => toXlsx(row[column.name], zone))
  }
  return writeXlsxStream(lines(), {
    name,
    columns: columns.map(({ type, width }) => ({
      width,
      style: {
        numFmt: formats[type],
        alignment: type === 'number' ? { horizontal: 'right' } : { horizontal: 'left', indent: 1 },
      },
    })),
    freezePane: totals.length ? undefined : { rows: 2, columns: 1 },
    repeatHeaders: false,
  }) as ReadableStream<Uint8Array>
}
