import { createHmac } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { testAuthority } from '@/e2e/support/certificates'
import { draw } from './options'
import { nameOf, type Endpoint, type Tally } from './tally'

const REFUSED_ONE_IN = 100

interface Request {
  /** The endpoint's, in its URL. */
  place: number
  endpoint: Endpoint
  body: string
  signature: string
}

function isSigned({ endpoint, body, signature }: Request) {
  const signed = `${/^t=(\d+)/.exec(signature)?.[1]}.${body}`
  return endpoint.secrets.some((secret) =>
    signature.includes(`v1=${createHmac('sha256', secret).update(signed).digest('hex')}`),
  )
}

/** Every school's server. It judges each request as it comes, since a million bodies are too many to keep. */
export async function startReceiver(tally: Tally) {
  const endpoints: Endpoint[] = []
  /** The statuses with which each endpoint has refused each event. It is known by its URL: a request may come before its id. */
  const refusals = new Map<string, number[]>()
  const newestInLine = new Map<string, number>()
  const startsInSecond = new Map<string, number>()
  /** A new secret may be in use before the answer that tells it has come. */
  const unverified: Request[] = []

  function judgeOrder({ place }: Request, lesson: string, id: number) {
    const line = `${place} ${lesson}`
    const newest = newestInLine.get(line) ?? 0
    if (id < newest) tally.fault('order', `${id} after ${newest} in ${line}`)
    else newestInLine.set(line, id)
  }

  /** By the signature's time, which a busy receiver cannot blur. */
  function judgePace({ endpoint, signature }: Request, perSecond: number) {
    const second = `${endpoint.id} ${signature.split(',')[0]}`
    startsInSecond.set(second, (startsInSecond.get(second) ?? 0) + 1)
    if (startsInSecond.get(second)! > perSecond + 1) tally.fault('pace', second)
  }

  function answer(request: Request) {
    const { endpoint, body } = request
    const { id, type, data } = JSON.parse(body) as { id: number; type: string; data: { lesson_id?: string } }
    const { ordered, max_per_second, event_types } = endpoint.settings
    if (!isSigned(request)) unverified.push(request)
    const event = endpoint.school.expected.get(nameOf(type, data))
    if (!event || event.number >= (endpoint.deletedAt ?? Infinity) || event_types?.includes(type) === false) {
      tally.fault('stray', `${endpoint.school.id} got ${body}`)
      return 204
    }
    tally.identify(event, id)
    if (ordered) judgeOrder(request, data.lesson_id ?? 'balance', id)
    if (max_per_second) judgePace(request, max_per_second)

    const delivery = `${request.place} ${id}`
    const fails = draw(`refuse ${event.number}`, REFUSED_ONE_IN) === 0 && !refusals.has(delivery)
    const status = Date.now() < (endpoint.busyUntil ?? 0) ? 429 : fails ? 500 : 204
    if (status === 204) tally.take(event, endpoint)
    else refusals.set(delivery, [...(refusals.get(delivery) ?? []), status])
    return status
  }

  const server = createServer({ ...(await testAuthority()), keepAliveTimeout: 60_000 }, (request, response) => {
    let body = ''
    request.setEncoding('utf8').on('data', (text: string) => (body += text))
    request.on('end', () => {
      const [place, signature] = [Number(request.url!.slice(1)), String(request.headers['x-whiteboard-signature'])]
      response.writeHead(answer({ place, endpoint: endpoints[place]!, body, signature })).end()
    })
  })
  await once(server.listen({ host: '127.0.0.1', port: 0, backlog: 4096 }), 'listening')

  return {
    refusalsOf: (endpointId: string, eventId: string) =>
      refusals.get(`${endpoints.findIndex(({ id }) => id === endpointId)} ${eventId}`) ?? [],
    /** Gives the endpoint a URL of its own. */
    serve: (endpoint: Endpoint) =>
      `https://127.0.0.1:${(server.address() as AddressInfo).port}/${endpoints.push(endpoint) - 1}`,
    unsigned: () => unverified.filter((request) => !isSigned(request)),
    orderedLines: () => newestInLine.size,
    busiestPacedSecond: () => Math.max(0, ...startsInSecond.values()),
  }
}

export type Receiver = Awaited<ReturnType<typeof startReceiver>>
