import { setTimeout as sleep } from 'node:timers/promises'
import { PLATFORM_KEY } from '../support/service'

type Call = [method: string, path: string, body?: unknown, key?: string, headers?: Record<string, string>]

/** Status 0 stands for no answer. */
async function tryCall(url: string, ...[method, path, body, key = PLATFORM_KEY, headers]: Call) {
  try {
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${key}`, ...headers },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(8000),
    })
    return { status: response.status, body: response.status === 204 ? undefined : await response.json() }
  } catch {
    return { status: 0, body: undefined }
  }
}

/** Repeats a call, on each instance in turn, while there is no answer or a 503. Any other failure throws. */
export async function retryCall(urls: () => string[], ...call: Call) {
  const [method, path] = call
  const first = Math.floor(performance.now())
  for (let turn = first; ; turn++) {
    const answer = await tryCall(urls()[turn % urls().length]!, ...call)
    if (answer.status && answer.status < 300) return answer.body
    // An earlier try has deleted it.
    if (answer.status === 404 && method === 'DELETE' && turn > first) return
    if (answer.status && answer.status !== 503)
      throw new Error(`${path}: ${answer.status} ${JSON.stringify(answer.body)}`)
    await sleep(100)
  }
}
