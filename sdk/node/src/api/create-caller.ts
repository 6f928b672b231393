import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { errorOf, readJson, send, succeeded, type Connection } from './connection'
import type { Page, PageQuery, RequestOptions } from './resources'

// Checking an endpoint that hangs is the longest call: six requests of ten seconds.
const TIMEOUT_MS = 90_000
const RETRIES = 3
const FIRST_WAIT_MS = 250
/** The service or a proxy before it is away, and the call may or may not have been carried out. */
const AWAY = [502, 503, 504]

interface Call {
  query?: Record<string, string | number | Date | null | undefined>
  body?: object
  idempotencyKey?: string
  timeoutMs?: number
  signal?: AbortSignal
}

/** Runs `request` under a signal that the timeout aborts, or the caller's own. */
async function within<Answer>(
  { timeoutMs = TIMEOUT_MS, signal }: Call,
  request: (signal: AbortSignal) => Promise<Answer>,
) {
  signal?.throwIfAborted()
  // Not AbortSignal.any, which early releases of Node 20 lack.
  const either = new AbortController()
  const abort = () => either.abort(signal?.reason)
  const timer = setTimeout(
    () => either.abort(new DOMException(`No answer in ${timeoutMs / 1000} s.`, 'TimeoutError')),
    timeoutMs,
  )
  signal?.addEventListener('abort', abort)
  try {
    return await request(either.signal)
  } finally {
    clearTimeout(timer)
    signal?.removeEventListener('abort', abort)
  }
}

export type Caller = ReturnType<typeof createCaller>

export function createCaller(connection: Connection) {
  async function exchange(method: string, path: string, call: Call) {
    const { query = {}, body, idempotencyKey } = call
    const url = new URL(connection.root + path)
    for (const [name, value] of Object.entries(query)) {
      if (value === undefined || value === null) continue
      url.searchParams.set(name, typeof value === 'object' ? value.toISOString() : `${value}`)
    }
    const headers = () => ({ ...connection.headers(), ...(idempotencyKey && { 'Idempotency-Key': idempotencyKey }) })
    const json = JSON.stringify(body)
    for (let retries = 0; ; retries++) {
      const mayRepeat = retries < RETRIES && idempotencyKey
      const answer = await within(call, (signal) => send({ ...connection, headers }, method, url, signal, json)).catch(
        (error: unknown) => (mayRepeat ? undefined : Promise.reject(error)),
      )
      // A call refused for its rate was not carried out, so it is safe to repeat whatever its method.
      const isLimited = answer?.status === 429 && retries < RETRIES
      if (answer && !isLimited && !(mayRepeat && AWAY.includes(answer.status))) return { url, answer }
      await sleep((answer && errorOf(url, answer).retryAfterMs) ?? (isLimited ? 1000 : FIRST_WAIT_MS * 2 ** retries))
    }
  }

  async function call<Answer>(method: string, path: string, request: Call = {}) {
    const { url, answer } = await exchange(method, path, request)
    return readJson(url, answer) as Answer
  }

  return {
    call,
    /** A POST that takes an `Idempotency-Key`. */
    create: <Answer>(path: string, body: object, options?: RequestOptions) =>
      call<Answer>('POST', path, { body, idempotencyKey: options?.idempotencyKey || randomUUID() }),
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
