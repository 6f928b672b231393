import { keyword } from './fields'

const exportFormats = ['csv', 'xlsx'] as const

export type ExportFormat = (typeof exportFormats)[number]

export const exportTypes: Record<ExportFormat, string> = {
  csv: 'text/csv',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
}

/** What the query of every export takes. */
export const exportFields = {
  format: keyword(exportFormats).default('csv'),
  language: keyword(['en', 'ru']).default('en').describe('Of the captions in an XLSX file.'),
}

export const fileTypes = Object.values(exportTypes)
