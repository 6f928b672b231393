import type { FieldName } from './captions'

/** A `Date` is written in the sheet's zone, to the second. */
export type Cell = string | number | boolean | Date | null | undefined

export type Row = Partial<Record<FieldName, Cell>>

export interface Column {
  name: FieldName
  type: 'text' | 'number' | 'time'
  /** In characters. */
  width: number
}

/** What an export holds, in either format. */
export interface Sheet {
  name: string
  zone: string
  totals: [FieldName, Cell][]
  columns: Column[]
  rows: AsyncIterable<Row>
}

export const text = (name: FieldName, width: number): Column => ({ name, type: 'text', width: width + 2 })
export const number = (name: FieldName): Column => ({ name, type: 'number', width: Math.max(name.length + 3, 17) })
export const time = (name: FieldName): Column => ({ name, type: 'time', width: 22 })
