import { setTimeout as sleep } from 'node:timers/promises'
import { errorOf, readJson, send, succeeded, type Connection } from './connection'
import type { Page, PageQuery } from './resources'

// Checking an endpoint that hangs is the longest call: six requests of ten seconds.
const TIMEOUT_MS = 90_000
const RATE_LIMIT_RETRIES = 3

interface Call {
  query?: Record<string, string | number | Date | null | undefined>
  body?: object
}

export type Caller = ReturnType<typeof createCaller>

export function createCaller(connection: Connection) {
  async function exchange(method: string, path: string, { query = {}, body }: Call) {
    const url = new URL(connection.root + path)
    for (const [name, value] of Object.entries(query)) {
      if (value === undefined || value === null) continue
      url.searchParams.set(name, typeof value === 'object' ? value.toISOString() : `${value}`)
    }
    for (let retries = 0; ; retries++) {
      const answer = await send(connection, method, url, AbortSignal.timeout(TIMEOUT_MS), JSON.stringify(body))
      // A call refused for its rate was not carried out, so it is safe to repeat whatever its method.
      if (answer.status !== 429 || retries === RATE_LIMIT_RETRIES) return { url, answer }
      await sleep(errorOf(url, answer).retryAfterMs ?? 1000)
    }
  }

  return {
    async call<Answer>(method: string, path: string, request: Call = {}) {
      const { url, answer } = await exchange(method, path, request)
      return readJson(url, answer) as Answer
    },
    async download(path: string, query: Call['query']): Promise<Uint8Array> {
      const { url, answer } = await exchange('GET', path, { query })
      // A web page here is a proxy's, such as its sign-in form.
      if (!succeeded(answer) || answer.header('content-type')?.includes('html')) throw errorOf(url, answer)
      return answer.body
    },
  }
}

/** Percent-encodes each value, so that an id stays one part of the path. */
export function path(parts: TemplateStringsArray, ...values: (string | number)[]) {
  // A URL drops these parts, however they are encoded, and the call would reach another route.
  const lost = values.find((value) => /^\.{0,2}$/.test(`${value}`))
  if (lost !== undefined) throw new TypeError(`"${lost}" cannot be an id in a path.`)
  return String.raw(parts, ...values.map((value) => encodeURIComponent(value)))
}

/** Every item of a list, fetched a page at a time. */
export async function* iteratePages<Query extends PageQuery, Item>(
  list: (query: Query) => Promise<Page<Item>>,
  query: Query,
): AsyncGenerator<Item, void> {
  let { cursor } = query
  do {
    const page = await list({ ...query, cursor })
    yield* page.data
    cursor = page.next_cursor
  } while (cursor)
}
