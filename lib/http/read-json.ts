import readRawBody, { type RawBodyError } from 'raw-body'
import { limits } from '@/lib/contract/limits'
import { fieldProblem, Problem } from '@/lib/contract/problem'

// Well above what the largest valid request needs.
const DEEPEST = 16
const MOST_VALUES = 50_000

export const tooLarge = () => new Problem('too_large', `The request body is over ${limits.requestBytes / 2 ** 20} MiB.`)

/** 4 MiB of brackets would cost a second and hundreds of megabytes to parse and validate. Counting them costs little. */
function refuseOutsizedShape(text: string) {
  let depth = 0
  let values = 0
  let inString = false
  for (let at = 0; at < text.length; at++) {
    const character = text[at]
    if (inString) {
      if (character === '\\') at++
      else if (character === '"') inString = false
    } else if (character === '"') inString = true
    else if (character === '}' || character === ']') depth--
    else if (character === '{' || character === '[') {
      if (++depth > DEEPEST) throw fieldProblem('invalid_request', 'body', `is nested over ${DEEPEST} levels deep`)
    } else if (character === ',' && ++values > MOST_VALUES) {
      throw fieldProblem('invalid_request', 'body', `has too many values: a list holds at most ${limits.listItems}`)
    }
  }
}

function orInvalidJson<Result>(detail: string, read: () => Result) {
  try {
    return read()
  } catch (error) {
    throw new Problem('invalid_json', `${detail}: ${(error as Error).message}`)
  }
}

/** Reads a request's JSON, whatever its declared type. An absent body is `{}`, and so is PHP's empty `[]`. */
export async function readJson(stream: NodeJS.ReadableStream | null): Promise<unknown> {
  if (!stream) return {}
  const bytes = await readRawBody(stream, { limit: limits.requestBytes }).catch((error: RawBodyError) => {
    // What is left is dropped, so that a client which is still writing gets to read the refusal.
    stream.on('error', () => {}).resume()
    throw error.status === 413 ? tooLarge() : new Problem('request_timeout', 'The request body did not arrive whole.')
  })
  const text = orInvalidJson('The body is not UTF-8', () => new TextDecoder('utf-8', { fatal: true }).decode(bytes))
  if (['', '[]'].includes(text.trim())) return {}
  refuseOutsizedShape(text)
  return orInvalidJson('The body is not JSON', () => JSON.parse(text))
}
