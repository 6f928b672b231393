import { isOnThisHost } from './is-on-this-host'
import { StartupError } from './startup-error'

/** At most half of the steps that run at once: 5 on Inngest Cloud's free plan, and 100 on a server by default. */
const SLOW_WORKERS = { cloud: 2, server: 50 }

interface Values {
  HOST: string
  PUBLIC_URL?: URL
  INNGEST_EVENT_KEY?: string
  INNGEST_SIGNING_KEY?: string
  INNGEST_SIGNING_KEY_FALLBACK?: string
  INNGEST_SERVE_ORIGIN?: string
  INNGEST_BASE_URL?: string
  INNGEST_SLOW_WORKERS?: number
  INNGEST_DEV: boolean | string
}

/** With INNGEST_DEV, whoever reaches the service can run its steps, and point Inngest elsewhere. */
export function keepDevLocal(name: string, hostname: string | undefined) {
  if (hostname === undefined || isOnThisHost({ hostname })) return
  throw new StartupError(
    `INNGEST_DEV turns signature checks off, so the service must be on loopback alone, but ${name} is ${hostname}. ` +
      'Unset INNGEST_DEV, and set INNGEST_EVENT_KEY and INNGEST_SIGNING_KEY.',
  )
}

/** Null selects the embedded engine. */
export function inngestSettings(values: Values) {
  const { INNGEST_EVENT_KEY: eventKey, INNGEST_SIGNING_KEY: signingKey, INNGEST_DEV: dev } = values
  const { INNGEST_SIGNING_KEY_FALLBACK: signingKeyFallback, INNGEST_SERVE_ORIGIN: serveOrigin } = values
  const baseUrl = values.INNGEST_BASE_URL ?? (typeof dev === 'string' ? dev : undefined)
  if (!eventKey && !signingKey && !baseUrl && !dev) return null
  if (dev) {
    keepDevLocal('HOST', values.HOST)
    // Another name in either of these means a proxy or a tunnel.
    keepDevLocal('PUBLIC_URL', values.PUBLIC_URL?.hostname)
    keepDevLocal('INNGEST_SERVE_ORIGIN', serveOrigin && new URL(serveOrigin).hostname)
  } else if (!eventKey || !signingKey) {
    const missing = eventKey ? 'INNGEST_SIGNING_KEY' : 'INNGEST_EVENT_KEY'
    throw new StartupError(`${missing} must be set too, since another INNGEST_ setting selects the Inngest engine.`)
  }
  const onCloud = baseUrl ? new URL(baseUrl).hostname.endsWith('.inngest.com') : !dev
  const slowWorkers = values.INNGEST_SLOW_WORKERS ?? SLOW_WORKERS[onCloud ? 'cloud' : 'server']
  return { eventKey, signingKey, signingKeyFallback, serveOrigin, baseUrl, dev, slowWorkers }
}
