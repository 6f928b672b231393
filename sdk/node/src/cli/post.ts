import { once } from 'node:events'
import { request as httpRequest, type IncomingMessage } from 'node:http'
import { request as httpsRequest } from 'node:https'
import { isIP } from 'node:net'
import type { Reply } from '../checks/judge-reply'
import type { ProbeRequest } from '../checks/run-probes'
import { errorCodeOf, isTlsFailure } from '../diagnosis/evidence'
import { StageClock } from '../diagnosis/stage-clock'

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
  const clock = new StageClock(isIP(url.hostname) ? 'connection' : 'name')
  clock.watchRequest(request)
  const seen = () => ({ url: url.href, stage: clock.stage, ms: performance.now() - started })
  try {
    const [response] = (await once(request.end(body), 'response')) as [IncomingMessage]
    return {
      ...seen(),
      status_code: response.statusCode,
      location: response.headers.location,
      response_headers: response.headers,
      response_body: await readStart(response),
    }
  } catch (cause) {
    if (signal.aborted) return { ...seen(), error: 'timeout' }
    const code = errorCodeOf(cause as NodeJS.ErrnoException)
    return { ...seen(), error: isTlsFailure(code, request.socket) ? 'tls' : 'connection', error_code: code }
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
