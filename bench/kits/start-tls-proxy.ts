import { once } from 'node:events'
import { request } from 'node:http'
import { createServer } from 'node:https'
import type { AddressInfo, Socket } from 'node:net'
import { buffer } from 'node:stream/consumers'
import { testAuthority } from '@/e2e/support/certificates'

/** Stands before the service as a reverse proxy does, and notes the connection of each call that a kit makes. */
export async function startTlsProxy(serviceUrl: string) {
  const { key, cert } = await testAuthority()
  const calls: Socket[] = []
  const server = createServer({ key, cert, keepAliveTimeout: 60_000 }, ({ url, headers, socket }, response) => {
    // The plain loops send none.
    if (headers['user-agent']) calls.push(socket)
    request(serviceUrl + url, { headers: { authorization: headers.authorization } }, async (answer) => {
      const body = await buffer(answer)
      const kept = Object.entries(answer.headers).filter(([name]) => ['content-type', 'retry-after'].includes(name))
      response.writeHead(answer.statusCode!, { ...Object.fromEntries(kept), 'content-length': body.length }).end(body)
    }).end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    url: `https://localhost:${(server.address() as AddressInfo).port}`,
    /** Counting then starts again. */
    takeCounts: () => ({ connections: new Set(calls).size, calls: calls.splice(0).length }),
    stop: () => server.close(),
  }
}
