import { appendFileSync } from 'node:fs'
import type { ProgramName } from './needed-programs'

/** CI has every program, and must not pass by leaving tests out. */
export const maySkip = ['', '0', 'false'].includes(process.env.CI ?? '')

const MISSING = /^The program "(\w+)" is missing\./

export const sayMissing = (name: ProgramName) => `The program "${name}" is missing. \`npm test\` adds it, or says how.`

/** The program whose absence this error or reason tells of. */
export const missingIn = (message = '') => MISSING.exec(message)?.[1] as ProgramName | undefined

/** Adds a line to the file from which `npm test` counts, across both runners and their workers. */
export function noteSkipped(name: ProgramName) {
  if (process.env.SKIPPED_TESTS_FILE) appendFileSync(process.env.SKIPPED_TESTS_FILE, `${name}\n`)
}
