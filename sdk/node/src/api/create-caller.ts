import { setTimeout as sleep } from 'node:timers/promises'
import { WhiteboardApiError } from './api-error'

// Checking an endpoint that hangs is the longest call: six requests of ten seconds.
const TIMEOUT_MS = 90_000
const RATE_LIMIT_RETRIES = 3

interface Call {
  query?: Record<string, string | number | undefined>
  body?: object
}

export function createCaller(baseUrl: string, apiKey: string) {
  const root = `${baseUrl.replace(/(\/api\/v1)?\/*$/, '')}/api/v1`

  return async function call<Answer>(method: string, path: string, { query = {}, body }: Call = {}): Promise<Answer> {
    const url = new URL(root + path)
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`)

    for (let retries = 0; ; retries++) {
      const response = await fetch(url, {
        method,
        headers: { Authorization: `Bearer ${apiKey}`, 'Content-Type': 'application/json' },
        body: body && JSON.stringify(body),
        // A followed redirect would turn a POST into a GET, and seem to succeed.
        redirect: 'manual',
        signal: AbortSignal.timeout(TIMEOUT_MS),
      })
      const text = await response.text()
      const type = response.headers.get('Content-Type') ?? ''
      if (response.ok && !text) return undefined as Answer
      if (response.ok && type.includes('json')) return JSON.parse(text) as Answer
      // A call refused for its rate was not carried out, so it is safe to repeat whatever its method.
      if (response.status !== 429 || retries === RATE_LIMIT_RETRIES) throw toError(url, response.status, type, text)
      await sleep(1000 * Math.min(Number(response.headers.get('Retry-After')) || 1, 60))
    }
  }
}

function toError(url: URL, status: number, type: string, text: string): WhiteboardApiError {
  if (type.includes('problem+json')) {
    const problem = JSON.parse(text) as { code: string; detail: string }
    return new WhiteboardApiError(status, problem.code, problem.detail)
  }
  const message = `${url.origin}${url.pathname} answered ${status}, but not as the API does. Is that the service's address?`
  return new WhiteboardApiError(status, 'unexpected_answer', message)
}
