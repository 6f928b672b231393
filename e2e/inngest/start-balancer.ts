import { once } from 'node:events'
import { createServer, request as forward } from 'node:http'
import type { AddressInfo } from 'node:net'

/** One request from Inngest, and what the service answered. */
export interface Call {
  at: number
  functionId: string
  runId: string
  endpointId?: string
  /** Such as StepRun or Sleep, with a sleep's length as its name. */
  operations: { op: string; name?: string }[]
}

/** Stands between Inngest and the instances as a load balancer would, takes them in turn, and notes each call. */
export async function startBalancer(instanceUrls: string[]) {
  const calls: Call[] = []
  let turn = 0
  let blocked = false

  const server = createServer((request, response) => {
    if (blocked) return void response.writeHead(502).end()
    const at = Date.now()
    const url = new URL(request.url!, instanceUrls[turn++ % instanceUrls.length])
    let asked = ''
    let answered = ''
    const headers = { ...request.headers, 'accept-encoding': 'identity' }
    const onward = forward(url, { method: request.method, headers, agent: false }, (answer) => {
      answer.on('data', (chunk) => (answered += chunk)).pipe(response.writeHead(answer.statusCode!, answer.headers))
      answer.on('end', () => {
        if (request.method !== 'POST' || answer.statusCode! >= 300) return
        const { ctx, event } = JSON.parse(asked)
        const operations = answer.statusCode === 206 ? JSON.parse(answered) : []
        const functionId = url.searchParams.get('fnId')!
        calls.push({ at, functionId, runId: ctx.run_id, endpointId: event.data.endpointId, operations })
      })
    })
    onward.on('error', () => response.destroy())
    response.on('close', () => onward.destroy())
    request.on('data', (chunk) => (asked += chunk)).pipe(onward)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    calls,
    /** While it is blocked, Inngest reaches no instance. */
    block: (on: boolean) => void (blocked = on),
    close() {
      server.close()
      server.closeAllConnections()
    },
  }
}
