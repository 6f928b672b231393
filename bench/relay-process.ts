// A relay that stores nothing: it answers a publish with 202, and sends the event on, signed.
import { createServer } from 'node:http'
import { Agent } from 'node:https'
import type { AddressInfo } from 'node:net'
import { createSecureContext } from 'node:tls'
import { testAuthority } from '@/e2e/support/certificates'
import { postSigned } from './post-signed'

const urls = JSON.parse(process.argv[2]!) as Record<string, string>
const secureContext = createSecureContext({ ca: (await testAuthority()).caPem })
const agent = new Agent({ keepAlive: true, maxSockets: 10, secureContext })
let lastId = 0

const server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
  let body = ''
  request.setEncoding('utf8')
  request.on('data', (text: string) => (body += text))
  request.on('end', () => {
    const { partner_id, type, data } = JSON.parse(body) as { partner_id: string; type: string; data: unknown }
    const event = { id: ++lastId, type, data }
    response.statusCode = 202
    response.setHeader('content-type', 'application/json').end(JSON.stringify(event))
    void postSigned(urls[partner_id]!, agent, event)
  })
})

process.on('disconnect', () => process.exit())
server.listen(0, '127.0.0.1', () => process.send!((server.address() as AddressInfo).port))
