import { createProxyClient, type ProxyClient } from './ask-proxy'
import { firstError, ProxyFault, type NetworkError } from './own-faults'
import { LATE, within } from './within'

const PATIENCE_MS = 2000

const hear = ({ socket, answer }: ReturnType<ProxyClient['ask']>) =>
  within(PATIENCE_MS, answer)
    .catch((error: NetworkError) => {
      throw new ProxyFault(`the connection to it failed with ${firstError(error).code}`, error)
    })
    .finally(() => socket.destroy())

/** Rejects with a `ProxyFault` unless the proxy answers. The request names no server, so it waits for none. */
export async function pingProxy(proxy: ProxyClient) {
  const response = await hear(proxy.ask('OPTIONS', '*'))
  if (response === LATE) throw new ProxyFault(`it did not answer in ${PATIENCE_MS / 1000} s`)
}

/** Whether the proxy of EGRESS_PROXY answers and takes our credentials, in a sentence that does not quote them. */
export async function checkProxy(url: string): Promise<{ ok: boolean; detail: string }> {
  const proxy = createProxyClient(url)
  const name = `The proxy at ${proxy.authority}`
  try {
    await pingProxy(proxy)
    // Squid reads credentials only in a request for some server. Its own address involves nobody else.
    const response = await hear(proxy.ask('HEAD', `http://${proxy.authority}/`, proxy.authority))
    const status = response === LATE ? null : response.statusCode
    // tinyproxy answers a wrong password with 401.
    if (status === 401 || status === 407) {
      return { ok: false, detail: `${name} answered ${status}: check the user and password in EGRESS_PROXY.` }
    }
    // A rule against requests for the proxy itself gives the same status as one against this machine.
    const doubt = status === 403 ? ' It refused a request for its own address, so send a test event to be sure.' : ''
    return { ok: true, detail: `${name} answers, and did not refuse our credentials.${doubt}` }
  } catch (error) {
    if (!(error instanceof ProxyFault)) throw error
    return { ok: false, detail: `${name} cannot be used: ${error.reason}.` }
  }
}
