// The partners' servers, as one process of their own. A path that starts with /hang never answers, and /slow takes 200 ms.
import { once } from 'node:events'
import type { RequestListener } from 'node:http'
import { createServer } from 'node:https'
import type { AddressInfo } from 'node:net'
import { testAuthority } from '@/e2e/support/certificates'
import { now } from './figures'

const SLOW_MS = 200

const identity = await testAuthority()
let arrivals = new Map<number, number>()

const receive: RequestListener = (request, response) => {
  if (request.url?.startsWith('/hang')) return
  let body = ''
  request.setEncoding('utf8')
  request.on('data', (text: string) => (body += text))
  request.on('end', () => {
    const { id } = JSON.parse(body) as { id: number }
    if (!arrivals.has(id)) arrivals.set(id, now())
    if (request.url === '/slow') setTimeout(() => response.writeHead(204).end(), SLOW_MS)
    else response.writeHead(204).end()
  })
}

async function listen() {
  const server = createServer({ ...identity, keepAliveTimeout: 60_000 }, receive)
  await once(server.listen({ host: '127.0.0.1', port: 0, backlog: 4096 }), 'listening')
  return (server.address() as AddressInfo).port
}

process.on('message', async (question) => {
  if (question === 'count') return process.send!(arrivals.size)
  if (typeof question === 'number') return process.send!(await Promise.all(Array.from({ length: question }, listen)))
  process.send!([...arrivals])
  arrivals = new Map()
})
process.on('disconnect', () => process.exit())
process.send!(await listen())
