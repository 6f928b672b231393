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
