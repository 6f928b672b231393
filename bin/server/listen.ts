import { once } from 'node:events'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import { StartupError } from '@/lib/system/startup-error'

export async function listen(host: string, port: number, handle: RequestListener) {
  const server = createServer(
    {
      // A client that drips its request is cut off with a 408.
      headersTimeout: 10_000,
      // An API call's body has 15 s of our reading. This leaves time for a large one to wait its turn unread.
      requestTimeout: 120_000,
      connectionsCheckingInterval: 1000,
      // Longer than a reverse proxy keeps an idle connection, so that it never reuses one that we have closed.
      keepAliveTimeout: 125_000,
    },
    handle,
  )
  await once(server.listen({ host, port, backlog: 4096 }), 'listening').catch((error: NodeJS.ErrnoException) => {
    throw new StartupError(
      error.code === 'EADDRINUSE'
        ? `PORT ${port} is already in use on ${host}. Stop what uses it, or set another PORT.`
        : `HOST ${host} and PORT ${port} cannot be listened on: ${error.message}.`,
    )
  })
  return { server, port: (server.address() as AddressInfo).port }
}
