// Each reader gives back a text that it cannot read, so that validation names the field.

/** How PostgreSQL, MySQL and their clients write an absent value. */
export const isNull = (cell: string) => /^(|null|\\N)$/i.test(cell)

const WHOLE_NUMBERS = [
  /^(\d+|\d{1,3}(?:[\s'’]\d{3})+)(?:[.,]0{1,2}|[.,]0{4,})?$/,
  /^(\d{1,3}(?:,\d{3}){2,}|\d{1,3}(?:\.\d{3}){2,})$/,
  /^(\d{1,3}(?:,\d{3})+)\.0+$/,
  /^(\d{1,3}(?:\.\d{3})+),0+$/,
  /^(\d{4,})[.,]000$/,
]

/** "3,000" may be three or three thousand, and a spreadsheet has rounded "1.23E+07", so neither is read. */
export function readWholeNumber(cell: string) {
  const digits = WHOLE_NUMBERS.map((form) => form.exec(cell.trim())?.[1]).find(Boolean)
  if (digits) return Number(digits.replace(/\D/g, ''))
  const [, first, fraction = '', exponent] = /^(\d)[.,](\d+)E\+?(\d+)$/i.exec(cell.trim()) ?? []
  return fraction.length >= Number(exponent) ? Number(`${first}.${fraction}e${exponent}`) : cell
}

export function readFlag(cell: string) {
  if (/^(true|t|yes|y|1|истина|да)$/i.test(cell)) return true
  return /^(false|f|no|n|0|ложь|нет)$/i.test(cell) ? false : cell
}

/** A PostgreSQL or JSON array, or words with any separator. */
export const readWords = (cell: string) => cell.split(/[\s,;|"'{}[\]]+/).filter(Boolean)
