// The partners' servers, as one process of their own. A path that starts with /hang never answers.
import { createServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { testAuthority } from '@/e2e/support/certificates'
import { now } from './figures'

let arrivals = new Map<number, number>()

const server = createServer({ ...(await testAuthority()), keepAliveTimeout: 60_000 }, (request, response) => {
  if (request.url?.startsWith('/hang')) return
  let body = ''
  request.setEncoding('utf8')
  request.on('data', (text: string) => (body += text))
  request.on('end', () => {
    const { id } = JSON.parse(body) as { id: number }
    if (!arrivals.has(id)) arrivals.set(id, now())
    response.writeHead(204).end()
  })
})

process.on('message', (question) => {
  if (question === 'count') return process.send!(arrivals.size)
  process.send!([...arrivals])
  arrivals = new Map()
})
process.on('disconnect', () => process.exit())
server.listen({ host: '127.0.0.1', port: 0, backlog: 4096 }, () =>
  process.send!((server.address() as AddressInfo).port),
)
