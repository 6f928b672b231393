import { setTimeout as sleep } from 'node:timers/promises'
import { PLATFORM_KEY } from '../support/service'

/** Status 0 stands for no answer. */
async function tryCall(url: string, method: string, path: string, body?: unknown, key = PLATFORM_KEY) {
  try {
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { authorization: `Bearer ${key}` },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(8000),
    })
    return { status: response.status, body: await response.json() }
  } catch {
    return { status: 0, body: undefined }
  }
}

/** Repeats a call, on each instance in turn, while there is no answer or a 503. Any other failure throws. */
export async function retryCall(urls: () => string[], method: string, path: string, body?: unknown, key?: string) {
  for (let turn = Math.floor(performance.now()); ; turn++) {
    const answer = await tryCall(urls()[turn % urls().length]!, method, path, body, key)
    if (answer.status && answer.status < 300) return answer.body
    if (answer.status && answer.status !== 503)
      throw new Error(`${path}: ${answer.status} ${JSON.stringify(answer.body)}`)
    await sleep(100)
  }
}
