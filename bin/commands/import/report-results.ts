import { partnerId } from '@/lib/contract/fields'
import { importOutcomes, type ImportResult } from '@/lib/contract/import'
import type { FilePartner } from './import-file'

export type Judged = Pick<FilePartner, 'placeOf'> & ImportResult

/** A file's text must not steer the terminal. */
export const printable = (text: string) => text.replace(/\p{Cc}/gu, ' ')

/** One line for each problem. It holds no value of the file's but a valid id and a host's name. */
export function describeProblems({ id, outcome, problems, placeOf }: Judged) {
  const who = partnerId.safeParse(id).success ? ` (${id})` : ''
  const word = outcome === 'refused' ? 'Refused' : 'Warning'
  return problems.map(({ field, detail }) => printable(`${word}, ${placeOf(field)}${who}: ${field}: ${detail}`))
}

export const describeOutcomes = (judged: Judged[]) =>
  importOutcomes.map((word) => `${judged.filter(({ outcome }) => outcome === word).length} ${word}`).join(', ')
