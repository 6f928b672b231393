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
