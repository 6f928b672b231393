import { once } from 'node:events'
import { request as httpRequest, type IncomingMessage } from 'node:http'
import { request as httpsRequest } from 'node:https'
import type { Reply } from '../checks/judge-reply'
import type { ProbeRequest } from '../checks/run-probes'

const TIMEOUT_MS = 10_000
const KEPT_CHARACTERS = 4096

/** Posts as the service does: the status decides, no redirect is followed, and there are ten seconds. */
export async function post(url: URL, { headers, body }: ProbeRequest): Promise<Reply> {
  const started = performance.now()
  const signal = AbortSignal.timeout(TIMEOUT_MS)
  const send = url.protocol === 'https:' ? httpsRequest : httpRequest
  // Development servers restart at every edit, so no connection is kept.
  const request = send(url, { method: 'POST', headers, signal, agent: false })
  // An error after the status changes nothing.
  request.on('error', () => {})
  try {
    const [response] = (await once(request.end(body), 'response')) as [IncomingMessage]
    const ms = performance.now() - started
    const location = response.headers.location ?? null
    return { status: response.statusCode ?? 0, location, ms, body: await readStart(response) }
  } catch (error) {
    return { status: null, error: signal.aborted ? 'timeout' : ((error as NodeJS.ErrnoException).code ?? 'unknown') }
  }
}

function readStart(response: IncomingMessage): Promise<string> {
  return new Promise((resolve) => {
    let text = ''
    response.setEncoding('utf8').on('close', () => resolve(text))
    response.on('data', (chunk: string) => {
      text += chunk
      if (text.length > KEPT_CHARACTERS) response.destroy()
    })
  })
}
