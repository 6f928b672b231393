import { once } from 'node:events'
import type { IncomingMessage } from 'node:http'
import { createServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { readTarget } from '@/lib/webhooks/endpoints/read-target'
import { db } from '@/lib/system/database'
import { parseWebhook } from '@/sdk/node/src/parse-webhook'
import type { Identity } from './issue-certificates'

type Verified = Awaited<ReturnType<typeof verify>>
type Listener = (line: string, verified: Verified) => void

/** Of each partner's real events, so that a newcomer's first ones go through. */
const FAIL_EVERY = 9

/** A school knows its own secret. This one serves every partner, so it reads theirs from the demo's database. */
async function verify(request: IncomingMessage) {
  const body = await buffer(request)
  const header = request.headers['x-whiteboard-signature']
  for (const endpoint of await db().endpoint.findMany({ where: { deletedAt: null } })) {
    for (const secret of readTarget(endpoint).secrets) {
      const event = parseWebhook({ secret, header, body })
      if (event) return { partnerId: endpoint.partnerId, event }
    }
  }
}

export async function startReceiver(identity: Identity) {
  const received = new Map<string, number>()
  let listen: Listener | undefined

  async function judge(request: IncomingMessage): Promise<[status: number, line: string, verified?: Verified]> {
    const verified = await verify(request)
    if (!verified) return [400, 'refused: no valid signature']
    const { partnerId, event } = verified
    const line = `${partnerId}  ${event.type.padEnd(18)}  ${JSON.stringify(event.data)}`
    if (event.type === 'webhook.test') return [204, `verified  ${line}`, verified]
    const count = (received.get(partnerId) ?? 0) + 1
    received.set(partnerId, count)
    return count % FAIL_EVERY ? [204, `verified  ${line}`, verified] : [503, `failing on purpose  ${line}`, verified]
  }

  const server = createServer(identity, async (request, response) => {
    const [status, line, verified] = await judge(request).catch(
      (error: unknown) => [500, String(error), undefined] as const,
    )
    listen?.(`${new Date().toTimeString().slice(0, 8)}  ${status} ${line}`, verified)
    const excuse = status === 503 ? 'The demo receiver fails now and then on purpose.' : undefined
    response.writeHead(status, { 'content-type': 'text/plain' }).end(excuse)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `https://127.0.0.1:${(server.address() as AddressInfo).port}/hooks/whiteboard`,
    onDelivery: (listener: Listener) => void (listen = listener),
  }
}
