import { request, type IncomingMessage } from 'node:http'
import { connect as connectPlainly, isIP } from 'node:net'
import { unescape } from 'node:querystring'
import { connect as connectSecurely, createSecureContext } from 'node:tls'
import { SOCKET_OPTIONS } from './dial-addresses'

/** Makes the function that puts one request to the proxy at this URL, on a connection of its own. */
export function createProxyClient(url: string) {
  const { protocol, hostname, port, username, password } = new URL(url)
  const secure = protocol === 'https:'
  const host = hostname.replace(/^\[|\]$/g, '')
  const address = { host, port: Number(port || (secure ? 443 : 80)) }
  // Node's own authorities: EGRESS_CA_CERTS is for partners alone.
  const secureContext = secure ? createSecureContext() : undefined
  const tls = { ...address, secureContext, servername: isIP(host) ? '' : host, rejectUnauthorized: true }
  const credentials = Buffer.from(`${unescape(username)}:${unescape(password)}`).toString('base64')
  const authorization = username || password ? { 'Proxy-Authorization': `Basic ${credentials}` } : {}

  function ask(method: 'CONNECT' | 'HEAD' | 'OPTIONS', path: string, host?: string) {
    const socket = secure
      ? connectSecurely(tls).setNoDelay().setKeepAlive(true, SOCKET_OPTIONS.keepAliveInitialDelay)
      : connectPlainly({ ...address, ...SOCKET_OPTIONS })
    // Node's client stops listening once a tunnel is open.
    socket.on('error', () => {})
    const answer = new Promise<IncomingMessage>((resolve, reject) => {
      const headers = { ...(host && { Host: host }), Connection: 'keep-alive', ...authorization }
      request({ method, path, headers, setHost: false, createConnection: () => socket })
        .on('connect', resolve)
        .on('response', resolve)
        .on('error', reject)
        .end()
    })
    return { socket, answer }
  }

  return { authority: `${hostname}:${address.port}`, ask }
}

export type ProxyClient = ReturnType<typeof createProxyClient>
