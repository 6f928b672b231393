import { Inngest, type ClientOptions } from 'inngest'
import { runtime } from '@/lib/system/runtime'
import type { Settings } from '@/lib/system/settings'

const REQUEST_TIMEOUT_MS = 5000

export type InngestSettings = NonNullable<Settings['inngest']>

/** The SDK sets no time limit of its own. */
export const fetchInTime: typeof fetch = (input, init) =>
  fetch(input, { ...init, signal: AbortSignal.timeout(REQUEST_TIMEOUT_MS) })

export function createClient(settings: InngestSettings, options?: Pick<ClientOptions, 'fetch' | 'logger'>) {
  const { eventKey, signingKey, signingKeyFallback, baseUrl, dev } = settings
  // The client is made before the log is.
  const logAt =
    (level: 'debug' | 'info' | 'warn' | 'error') =>
    (...line: unknown[]) =>
      Reflect.apply(runtime().log[level], runtime().log, line)

  return new Inngest({
    id: 'whiteboard-webhooks',
    eventKey,
    signingKey,
    signingKeyFallback,
    baseUrl,
    isDev: Boolean(dev),
    // With checkpoints, one request runs step after step, and a busy endpoint keeps its worker.
    checkpointing: false,
    fetch: fetchInTime,
    logger: { debug: logAt('debug'), info: logAt('info'), warn: logAt('warn'), error: logAt('error') },
    ...options,
  })
}
