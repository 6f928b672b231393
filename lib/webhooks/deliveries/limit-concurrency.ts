import { limits } from '@/lib/contract/limits'
import type { Outcome } from '@/lib/webhooks/egress/create-egress'
import { perProcess } from '@/lib/system/runtime'

/** Past this many open requests, an endpoint that has yet to answer opens one at a time, so that sockets stay few. */
const CROWDED = 4000
/**
 * Past this many endpoints that time out, each opens one request at a time. Every timeout costs a new TLS handshake,
 * and hundreds of those at once would hold up the partners whose servers work.
 */
const MANY_SILENT = 5

const load = perProcess('open requests', () => ({ open: 0, silent: new Set<symbol>() }))

/** Counts one worker's requests in the process's load, and says how many its endpoint may have open. */
export function limitConcurrency() {
  const shared = load()
  const worker = Symbol()
  let answering = false
  return {
    opened: () => void shared.open++,
    /** There is no outcome after a fault of ours. */
    closed(outcome: Outcome | undefined) {
      shared.open--
      answering = Boolean(outcome?.statusCode)
      if (outcome?.error === 'timeout') shared.silent.add(worker)
      else shared.silent.delete(worker)
    },
    mostOpen() {
      const crowded = shared.open > CROWDED && !answering
      const amongSilent = shared.silent.size > MANY_SILENT && shared.silent.has(worker)
      return crowded || amongSilent ? 1 : limits.maxInFlight
    },
    leave: () => void shared.silent.delete(worker),
  }
}
