import { limits } from '@/lib/contract/limits'
import { fieldProblem, Problem } from '@/lib/contract/problem'
import type { Sender } from './body-memory'

const utf8 = new TextDecoder('utf-8', { fatal: true })

// Well above what the largest valid request needs.
const DEEPEST = 16
const LONGEST_LIST = 10 * limits.listItems
// A batch of presence reports is lists within a list, and takes as few as 10 bytes a value.
const MOST_VALUES = { platform: limits.requestBytes / 10, others: 50_000 }

/** 4 MiB of brackets would cost a second and hundreds of megabytes to parse and validate. Counting them costs little. */
function refuseOutsizedShape(text: string, mostValues: number) {
  const openLists: number[] = []
  let items = 0
  let values = 0
  let inString = false
  for (let at = 0; at < text.length; at++) {
    const character = text[at]
    if (inString) {
      if (character === '\\') at++
      else if (character === '"') inString = false
    } else if (character === '"') inString = true
    else if (character === '}' || character === ']') items = openLists.pop() ?? 0
    else if (character === '{' || character === '[') {
      if (openLists.push(items) > DEEPEST)
        throw fieldProblem('invalid_request', 'body', `is nested over ${DEEPEST} levels deep`)
      items = 0
    } else if (character === ',' && (++values > mostValues || ++items > LONGEST_LIST)) {
      throw fieldProblem('invalid_request', 'body', `has too many values: a list holds at most ${limits.listItems}`)
    }
  }
}

function orInvalidJson<Result>(detail: string, read: () => Result) {
  try {
    return read()
  } catch (error) {
    // V8 goes on to quote the text around the mistake, which may be a secret.
    throw new Problem('invalid_json', `${detail}: ${(error as Error).message.replace(/, (\.\.\.)?".*/s, '')}`)
  }
}

/** A request's JSON, whatever its declared type. An absent body is `{}`, and so is PHP's empty `[]`. */
export function parseJson(bytes: Buffer, sender: Sender): unknown {
  const text = orInvalidJson('The body is not UTF-8', () => utf8.decode(bytes))
  if (['', '[]'].includes(text.trim())) return {}
  refuseOutsizedShape(text, MOST_VALUES[sender])
  return orInvalidJson('The body is not JSON', () => JSON.parse(text))
}
