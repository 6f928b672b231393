import { pipeline, Readable } from 'node:stream'
import { stringify } from 'csv-stringify'
import { inZone } from '../in-zone'
import type { Sheet } from './sheet'

/** One table under one header, as RFC 4180 has it. The totals are its last rows, with two columns of their own. */
export function writeCsv({ zone, totals, columns, rows }: Sheet) {
  async function* records() {
    yield* rows
    for (const [total, value] of totals) yield { kind: 'total', total, value }
  }
  const csv = stringify({
    bom: true,
    header: true,
    columns: [...columns.map(({ name }) => name), ...(totals.length ? ['total', 'value'] : [])],
    record_delimiter: 'windows',
    quoted_match: /[\r\n]/,
    escape_formulas: true,
    cast: {
      boolean: String,
      date: (date) => inZone(date.getTime(), zone).toString({ smallestUnit: 'second', timeZoneName: 'never' }),
      // A Russian Excel splits at semicolons and line breaks, whatever the quotes, so a cell may begin after one.
      string: (value) => value.replace(/[;\r\n](?=[=+@-])/g, "$&'"),
    },
  })
  // A failure destroys `csv`, which is how its reader hears of it.
  return pipeline(Readable.from(records()), csv, () => {})
}
