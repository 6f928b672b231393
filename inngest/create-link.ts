import type { Inngest } from 'inngest'
import { runtime } from '@/lib/system/runtime'
import { PROBE, wakeEvent, type Wake } from './wake-event'

/** A refusal lasts until somebody mends something. */
const AFTER_REFUSAL_MS = 15_000
/** Inngest Cloud bills each probe that it takes, so the wait after one doubles. */
const AFTER_PROBE_MS = { first: 5000, longest: 900_000 }

type Call = 'registration' | 'wakes'

/** The SDK gives a refused event's status only in its message. A 5xx is an outage, and often a proxy's word. */
const isRefusal = ({ status, message }: Error & { status?: number }) =>
  status === undefined ? /^Inngest API Error: 4\d\d/.test(message) : status < 500

export type Link = ReturnType<typeof createLink>

/** This instance's calls to Inngest. None rejects: a failure is kept as the link's `fault`, until a `retry` passes. */
export function createLink(client: Inngest, register: () => Promise<void>) {
  let fault: { cause: 'unreachable' | 'refused'; message: string } | undefined
  let retryAt = 0
  let probeWaitMs = AFTER_PROBE_MS.first

  function noteFault(call: Call, error: Error) {
    const cause = isRefusal(error) ? 'refused' : 'unreachable'
    const { log } = runtime()
    if (error.message !== fault?.message) {
      if (cause === 'refused') log.error({ reason: error.message }, `inngest refused our ${call}: ${error.message}`)
      else log.warn({ err: error }, 'inngest not reached')
    }
    fault = { cause, message: error.message }
    retryAt = cause === 'refused' ? Date.now() + AFTER_REFUSAL_MS : 0
    return false
  }

  const passes = (call: Call, work: Promise<unknown>) =>
    work.then(
      () => true,
      (error: Error) => noteFault(call, error),
    )
  const sync = () => passes('registration', register())
  const send = (wakes: Wake[]) => passes('wakes', client.send(wakes.map(wakeEvent)))

  return {
    sync,
    send,
    fault: () => fault?.cause,
    /** Registers again and sends a probe, unless it is too soon for that. */
    async retry() {
      if (Date.now() < retryAt || !(await sync()) || !(await send([PROBE]))) return
      fault = undefined
      retryAt = Date.now() + probeWaitMs
      probeWaitMs = Math.min(probeWaitMs * 2, AFTER_PROBE_MS.longest)
    },
    resetBackoff() {
      retryAt = 0
      probeWaitMs = AFTER_PROBE_MS.first
    },
  }
}
