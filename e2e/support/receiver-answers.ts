import { request as httpRequest } from 'node:http'
import { type Handler, verifiesWithStripe } from './receiver'

export const answering =
  (status: number, body = '', headers: Record<string, string> = {}): Handler =>
  (_request, response) =>
    response.writeHead(status, headers).end(body)

/** A right receiver: 204 for a request signed with this secret, and 400 for any other. */
export const verifying =
  (secret: string): Handler =>
  (request, response) =>
    response.writeHead(verifiesWithStripe(request, secret) ? 204 : 400).end()

/** Takes so many requests in any second, and answers 429 to the rest. */
export function limitingTo(perSecond: number, headers: Record<string, string> = {}): Handler {
  const takenAt: number[] = []
  return ({ at }, response) => {
    if (at - (takenAt.at(-perSecond) ?? 0) < 1000) return response.writeHead(429, headers).end()
    takenAt.push(at)
    response.writeHead(204).end()
  }
}

/** Ends TLS as a partner's web server would. With `loseAnswer`, the server gets the request and we get a 502. */
export const proxyTo =
  (port: number, { loseAnswer = false } = {}): Handler =>
  ({ path, headers, body }, response) =>
    httpRequest({ host: '127.0.0.1', port, path, headers, method: 'POST', agent: false }, (answer) =>
      answer.pipe(response.writeHead(loseAnswer ? 502 : answer.statusCode!)),
    )
      .on('error', () => response.destroy())
      .end(body)
