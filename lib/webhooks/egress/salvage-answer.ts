import type { AnswerHead } from './read-answer'

const INTERIM_HEADS = /^(\s*HTTP\/1\.\d +1\d\d.*?\r?\n\r?\n)*/s

/** What can be read in the first bytes, given as Latin-1, of an answer whose headers were malformed or never ended. */
export function salvageAnswer(start: string): { response: AnswerHead; chunks: Buffer[] } | null {
  const final = start.replace(INTERIM_HEADS, '')
  const status = /^\s*HTTP\/1\.\d +([2-9]\d\d)\s/.exec(final)?.[1]
  if (!status) return null
  const [, head = final, rest = ''] = /^(.*?\n)\r?\n(.*)$/s.exec(final.trimStart()) ?? []
  const fields = [...head.matchAll(/^([\w-]+):(.*)\r?\n/gm)]
  const headers = Object.fromEntries(fields.map(([, name, value]) => [name!.toLowerCase(), value!.trim()]))
  const [, size, chunk] = (headers['transfer-encoding'] && /^([\da-f]+)\r\n(.*)$/is.exec(rest)) || []
  const body = size ? chunk!.slice(0, parseInt(size, 16)) : rest
  return { response: { statusCode: Number(status), headers }, chunks: [Buffer.from(body, 'latin1')] }
}
