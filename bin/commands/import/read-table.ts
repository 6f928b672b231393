import { CsvError, parse, type Info } from 'csv-parse/sync'
import { StartupError } from '@/lib/system/startup-error'

/** Each column's headings, without case, spaces or punctuation. Of two that a file has, the earlier counts. */
const HEADINGS = {
  id: ['partnerid', 'schoolid', 'id'],
  name: ['partnername', 'schoolname', 'name'],
  time_zone: ['timezone'],
  balance_seconds: ['balanceseconds'],
  api_key: ['apikey', 'key'],
  api_key_name: ['apikeyname', 'keyname'],
  url: ['webhookurl', 'endpointurl', 'url'],
  secret: ['webhooksecret', 'endpointsecret', 'secret'],
  event_types: ['eventtypes', 'events'],
  paused: ['paused'],
}

export type Column = keyof typeof HEADINGS

export interface Row {
  line: number
  /** Only the columns that the file has. */
  cells: Partial<Record<Column, string>>
  /** It has values to the right of the last heading. */
  overflows: boolean
}

const DELIMITERS = [',', ';', '\t', '|']
const MOST_TITLE_ROWS = 50
/** The rule under psql's header, and the count under its rows. */
const PSQL_DECORATION = /^(-+(\+-+)+|\(\d+ \p{L}+\))$/u

const plain = (heading: string) => heading.toLowerCase().replace(/[^\p{L}\d]/gu, '')

const isHeader = (cells: string[]) =>
  [HEADINGS.id, HEADINGS.name].every((headings) => cells.some((cell) => headings.includes(plain(cell))))

function parseRecords(text: string, delimiter: string) {
  const lenient = { relax_column_count: true, relax_quotes: true, ltrim: true }
  // A lone CR ends a line too, and the parser would count CR LF within quotes as two lines.
  const records = parse(text.replace(/\r\n?/g, '\n'), { ...lenient, delimiter, info: true })
  return (records as unknown as { record: string[]; info: Info }[]).map(({ record, info }) => ({
    line: info.lines - (record.join('').split('\n').length - 1),
    cells: record.map((cell) => cell.trim()),
  }))
}

function findDelimiter(text: string) {
  const firstLines = text.split(/[\r\n]+/, MOST_TITLE_ROWS)
  const delimiter = DELIMITERS.find((each) => firstLines.some((line) => isHeader(line.split(each))))
  if (delimiter) return delimiter
  throw new StartupError('The file has no header row with the columns "id" and "name". See docs/switching.md.')
}

function readRecords(text: string) {
  try {
    return parseRecords(text, findDelimiter(text))
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    // The parser's own message quotes the cell, which may be a secret.
    throw new StartupError(`The file is not CSV: a quote in row ${Number(error.records) + 1} is not closed.`)
  }
}

function placeColumns(header: string[]) {
  const given = header.map(plain)
  return Object.entries(HEADINGS).flatMap(([column, headings]) => {
    const heading = headings.find((each) => given.includes(each))
    if (!heading) return []
    const place = given.indexOf(heading)
    if (given.includes(heading, place + 1)) throw new StartupError(`The file has two columns "${header[place]}".`)
    return { column, place }
  })
}

/** The rows under the header, whatever the delimiter, and whatever title stands above it. */
export function readTable(text: string) {
  const records = readRecords(text)
  const start = records.findIndex(({ cells }) => isHeader(cells))
  if (start < 0) throw new StartupError('The file is not CSV: a quote above the header is not closed.')
  const header = records[start]!.cells
  const columns = placeColumns(header)
  const width = header.findLastIndex(Boolean) + 1
  const rows = records
    .slice(start + 1)
    .filter(({ cells }) => cells.some(Boolean) && !PSQL_DECORATION.test(cells.join('')) && `${cells}` !== `${header}`)
    .map(({ line, cells }): Row => ({
      line,
      cells: Object.fromEntries(columns.map(({ column, place }) => [column, cells[place] ?? ''])),
      overflows: cells.slice(width).some(Boolean),
    }))
  return { rows, ignoredColumns: header.filter((cell, at) => cell && !columns.some(({ place }) => place === at)) }
}
