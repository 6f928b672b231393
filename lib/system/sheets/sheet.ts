/** A `Date` is written in the sheet's zone, to the second. */
export type Cell = string | number | boolean | Date | null | undefined

export type Row<Name extends string> = Partial<Record<Name, Cell>>

export type Language = 'en' | 'ru'

export interface Column<Name extends string> {
  name: Name
  type: 'text' | 'number' | 'time'
  /** In characters. */
  width: number
}

/** What an export holds, in either format. */
export interface Sheet<Name extends string = string> {
  name: string
  zone: string
  /** What a spreadsheet says beside each of the API's names. */
  captions: Record<Name, Record<Language, string>>
  totals: [Name, Cell][]
  columns: Column<Name>[]
  rows: AsyncIterable<Row<Name>>
}

/** Writing a row into a file takes about this long, which counts toward the partner's share of the thread. */
export const SHEET_ROW_MS = 0.15

const column = <Name extends string>(name: Name, type: Column<Name>['type'], width: number) => ({ name, type, width })

export const text = <Name extends string>(name: Name, width: number) => column(name, 'text', width + 2)
export const number = <Name extends string>(name: Name) => column(name, 'number', Math.max(name.length + 3, 17))
export const time = <Name extends string>(name: Name) => column(name, 'time', 22)
