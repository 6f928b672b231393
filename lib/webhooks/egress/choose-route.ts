import { createProxyClient } from './ask-proxy'
import { pingProxy } from './check-proxy'
import { dialDirectly, type Dial } from './dial-addresses'
import { dialThroughProxy } from './dial-through-proxy'

export interface Route {
  dial: Dial
  /** Rejects if the way out is broken. A proxy that dies or freezes looks like a partner that hangs up or hangs. */
  confirm(): Promise<unknown>
}

/** The one way in which all connections go: through the proxy if there is one, and otherwise directly. */
export function chooseRoute(proxyUrl: string | undefined): Route {
  if (!proxyUrl) return { dial: dialDirectly, confirm: async () => {} }
  const proxy = createProxyClient(proxyUrl)
  let ping: Promise<unknown> | undefined
  return {
    dial: dialThroughProxy(proxy),
    confirm: () => (ping ??= pingProxy(proxy).finally(() => (ping = undefined))),
  }
}
