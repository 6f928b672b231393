import type { Fault } from '@/lib/contract/problem'
import type { FilePartner, ImportFile } from './import-file'
import { isNull, readFlag, readWholeNumber, readWords } from './read-cells'
import { readTable, type Column, type Row } from './read-table'

function valueOf<Value = string>({ cells }: Row, column: Column, read?: (cell: string) => Value) {
  const cell = cells[column] ?? ''
  return isNull(cell) ? undefined : read ? read(cell) : cell
}

function keyOf(row: Row) {
  const key = valueOf(row, 'api_key')
  return key ? { key, name: valueOf(row, 'api_key_name') } : null
}

function endpointOf(row: Row) {
  const [url, secret] = [valueOf(row, 'url'), valueOf(row, 'secret')]
  if (!url && !secret) return null
  const types = 'event_types' in row.cells ? (valueOf(row, 'event_types', readWords) ?? null) : undefined
  return { url, secret, event_types: types, paused: valueOf(row, 'paused', readFlag) }
}

/** A join of keys and endpoints repeats each of them, so equal ones count once. */
function distinct<Value>(rows: Row[], read: (row: Row) => Value | null | undefined) {
  const found = new Map<string, { value: Value; line: number }>()
  for (const row of rows) {
    const value = read(row)
    const text = JSON.stringify(value)
    if (value !== null && value !== undefined && !found.has(text)) found.set(text, { value, line: row.line })
  }
  return [...found.values()]
}

function toPartner(rows: [Row, ...Row[]]): FilePartner {
  const [first] = rows
  const problems: Fault[] = []
  const lines = new Map<string, number>()

  function refuse(field: string, line: number, detail: string) {
    lines.set(field, line)
    problems.push({ field, code: 'invalid_row', detail })
  }
  function single<Value>(column: Column, read?: (cell: string) => Value) {
    const [one, other] = distinct(rows, (row) => valueOf(row, column, read))
    if (one) lines.set(column, one.line)
    if (one && other) refuse(column, other.line, `differs from line ${one.line}, which has the same id`)
    return one?.value
  }
  function list<Value>(field: string, read: (row: Row) => Value | null) {
    return distinct(rows, read).map(({ value, line }, index) => {
      lines.set(`${field}[${index}]`, line)
      return value
    })
  }

  const overflowing = rows.find(({ overflows }) => overflows)
  if (overflowing)
    refuse('row', overflowing.line, 'has more cells than the header: quote a value with a delimiter in it')
  const unnamed = rows.slice(1).find((row) => !valueOf(row, 'id'))
  if (unnamed) refuse('id', unnamed.line, 'is empty: repeat it on every row of a partner')

  const partner = {
    id: valueOf(first, 'id'),
    name: single('name'),
    time_zone: single('time_zone'),
    balance_seconds: single('balance_seconds', readWholeNumber),
    api_keys: 'api_key' in first.cells ? list('api_keys', keyOf) : undefined,
    endpoints: 'url' in first.cells || 'secret' in first.cells ? list('endpoints', endpointOf) : undefined,
  }
  return { partner, problems, placeOf: (field) => `line ${lines.get(field.split('.')[0]!) ?? first.line}` }
}

/** A row holds a partner with one key and one endpoint. Further rows with its id add more. */
export function readCsv(text: string): ImportFile {
  const { rows, ignoredColumns } = readTable(text)
  const groups = new Map<string | Row, [Row, ...Row[]]>()
  let above: string | Row | undefined
  for (const row of rows) {
    // Merged cells leave such a row, and the partner above must not go in without it.
    const continues = !valueOf(row, 'name') && (keyOf(row) || endpointOf(row))
    const owner = valueOf(row, 'id') ?? (continues ? above : undefined) ?? row
    if (!groups.get(owner)?.push(row)) groups.set(owner, [row])
    above = owner
  }
  return { partners: [...groups.values()].map(toPartner), ignoredColumns }
}
