import { exportTypes, type ExportFormat } from '@/lib/contract/exports'
import type { Download } from '@/lib/contract/operation'
import type { Language, Sheet } from './sheet'
import { writeCsv } from './write-csv'
import { writeXlsx } from './write-xlsx'

export interface AskedFile {
  format: ExportFormat
  language: Language
}

export const downloadSheet = <Name extends string>(
  name: string,
  sheet: Sheet<Name>,
  { format, language }: AskedFile,
): Download => ({
  name: `${name}.${format}`,
  type: exportTypes[format],
  content: format === 'csv' ? writeCsv(sheet) : writeXlsx(sheet, language),
})
