import type { Readable } from 'node:stream'
import { limits } from '@/lib/contract/limits'
import type { Access } from '@/lib/contract/operation'
import { fieldProblem, isProblem, Problem } from '@/lib/contract/problem'
import { perProcess } from '@/lib/system/runtime'

// Well above what the largest valid request needs.
const DEEPEST = 16
const LONGEST_LIST = 10 * limits.listItems
// A batch of presence reports is lists within a list, and takes as few as 10 bytes a value.
const MOST_VALUES = { platform: limits.requestBytes / 10, others: 50_000 }

export const tooLarge = () => new Problem('too_large', `The request body is over ${limits.requestBytes / 2 ** 20} MiB.`)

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

/** Enough for any form, and for nearly any call but a batch. */
export const SMALL_BODY_BYTES = 64 * 1024

const crowded = () =>
  new Problem('rate_limited', 'Too many large requests are arriving at once. Try again.', { retryAfterSeconds: 1 })

/** Only the platform has a use for large bodies. It has its own allowance, which nobody else can use up. */
const allowances = perProcess('body allowances', () => ({ platform: 256 * 2 ** 20, others: 32 * 2 ** 20 }))

/** Past its first bytes, a body draws on an allowance while it arrives. So many slow ones cannot fill the memory. */
async function readBytes(stream: NodeJS.ReadableStream, sender: 'platform' | 'others') {
  const left = allowances()
  const chunks: Buffer[] = []
  let size = 0
  let drawn = 0
  try {
    for await (const chunk of (stream as Readable).iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
      size += chunk.length
      if (size > limits.requestBytes) throw tooLarge()
      if (size > SMALL_BODY_BYTES) {
        if (left[sender] < chunk.length) throw crowded()
        left[sender] -= chunk.length
        drawn += chunk.length
      }
      chunks.push(chunk)
    }
    return Buffer.concat(chunks)
  } catch (error) {
    // What is left is dropped, so that a client which is still writing gets to read the refusal.
    stream.on('error', () => {}).resume()
    throw isProblem(error) ? error : new Problem('request_timeout', 'The request body did not arrive whole.')
  } finally {
    left[sender] += drawn
  }
}

/** Reads a request's JSON, whatever its declared type. An absent body is `{}`, and so is PHP's empty `[]`. */
export async function readJson(stream: NodeJS.ReadableStream | null, access: Access): Promise<unknown> {
  if (!stream) return {}
  const sender = access === 'platform' ? access : 'others'
  const bytes = await readBytes(stream, sender)
  const text = orInvalidJson('The body is not UTF-8', () => new TextDecoder('utf-8', { fatal: true }).decode(bytes))
  if (['', '[]'].includes(text.trim())) return {}
  refuseOutsizedShape(text, MOST_VALUES[sender])
  return orInvalidJson('The body is not JSON', () => JSON.parse(text))
}
