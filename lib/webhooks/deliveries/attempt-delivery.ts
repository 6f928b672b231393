import { readTarget, type StoredTarget, type Target } from '@/lib/webhooks/endpoints/read-target'
import { perProcess, runtime } from '@/lib/system/runtime'
import { createOutageJudge } from '@/lib/webhooks/egress/network-outage'
import type { Claimed } from './claim-deliveries'
import { createSpacer } from './rate-limit/create-spacer'
import type { Reservation, Start } from './rate-limit/reserve-start'
import { sendAttempt, type SentAttempt } from './send-attempt'

/** A timeout noticed this much too late means that we stood still, not the partner. */
const STALL_MS = 1000

const LEASE_MARGIN_MS = 10_000

export const leaseDurationMs = () => runtime().settings.deliveryTimeoutMs + LEASE_MARGIN_MS

export interface Claim {
  endpointId: string
  partnerId: string
  token: string
  /** By this process's clock. */
  leaseEndsAt: number
  target: StoredTarget
  /** The endpoint's slots in all, if some were left over. Nothing then waits for the ones that this claim holds. */
  spareOf?: number
  /** Under `max_per_second`, where a claim is of one delivery. */
  reservation?: Reservation
}

export interface Finished {
  claim: Claim
  deliveryId: number
  test: boolean
  attempt: SentAttempt
}

/**
 * An attempt that we spoiled. `prepare`: its secrets could not be decrypted. `send`: our network or resolver failed.
 * `stall`: this process stood still. A fourth stage, `record`, is counted by the worker.
 */
interface OwnFault {
  stage: 'prepare' | 'send' | 'stall'
  cause: unknown
}

const outageJudge = perProcess('network outage', createOutageJudge)
const NETWORK_OUTAGE = 'Several partners that answered before cannot be connected to, and nobody answers.'

const stall = (message: string): OwnFault => ({ stage: 'stall', cause: new Error(message) })

function report({ endpointId, partnerId }: Claim, delivery: Claimed, attempt: SentAttempt) {
  const { log, metrics } = runtime()
  const { error, errorCode, statusCode, ip } = attempt.outcome
  const outcome = error ?? 'delivered'
  metrics.attempts.inc({ outcome })
  metrics.attemptDuration.observe(attempt.durationMs / 1000)
  if (delivery.number === 1) metrics.latency.observe(Math.max(attempt.startedAt - delivery.acceptedAt, 0) / 1000)
  log.info(
    {
      partner_id: partnerId,
      endpoint_id: endpointId,
      event_id: delivery.eventId,
      delivery_id: delivery.id,
      number: delivery.number,
      outcome,
      status_code: statusCode,
      error_code: errorCode,
      ip,
      duration_ms: attempt.durationMs,
    },
    'attempt',
  )
}

function reportOwnFault({ endpointId, partnerId }: Claim, delivery: Claimed, { stage, cause }: OwnFault) {
  const { log, metrics } = runtime()
  metrics.ownFaults.inc({ stage })
  const line = { err: cause, stage, partner_id: partnerId, endpoint_id: endpointId, delivery_id: delivery.id }
  log.error(line, 'attempt not counted')
}

/** What the endpoint's worker tells its attempts, and hears from them. */
interface Worker {
  reportStart(start: Start): void
  /** The endpoint as it was last seen, or null if it was paused or gone. */
  latestTarget(): StoredTarget | null
}

/**
 * Returns the function that attempts one delivery of this claim. That never rejects. It gives null after a fault of ours,
 * or if the endpoint was paused or deleted during the wait for a connection. Nothing is recorded then: the lease runs
 * out, which spaces the tries, and the partner keeps the attempt.
 */
export function attempterOf(claim: Claim, { reportStart, latestTarget }: Worker) {
  const { egress, settings } = runtime()
  const { deliveryTimeoutMs } = settings
  const spacer = claim.reservation && createSpacer(claim.reservation, (at) => reportStart({ token: claim.token, at }))

  async function prepareAndSend({ id, test, eventId, type, body }: Claimed): Promise<Finished | OwnFault | null> {
    // That wait is ours, so it comes before the attempt and its clock. A reserved start cannot wait.
    const turn = spacer ? undefined : egress.awaitTurn(claim.target.url)
    const stored = turn ? await turn.then(latestTarget) : claim.target
    if (!stored) return null
    if (Date.now() + deliveryTimeoutMs > claim.leaseEndsAt) return stall('The lease would end before the timeout.')
    let target: Target
    try {
      target = readTarget(stored)
    } catch (cause) {
      return { stage: 'prepare', cause }
    }
    try {
      const attempt = await sendAttempt(target, { id: eventId, type, body }, spacer)
      if (outageJudge()(claim.partnerId, attempt)) return { stage: 'send', cause: new Error(NETWORK_OUTAGE) }
      const noticedLate = !attempt.outcome.statusCode && attempt.durationMs > deliveryTimeoutMs + STALL_MS
      return noticedLate ? stall('The timeout was noticed late.') : { claim, deliveryId: id, test, attempt }
    } catch (cause) {
      return { stage: 'send', cause }
    }
  }

  return async (delivery: Claimed) => {
    const result = await prepareAndSend(delivery)
    spacer?.release()
    if (result && 'attempt' in result) {
      report(claim, delivery, result.attempt)
      return result
    }
    if (result) reportOwnFault(claim, delivery, result)
    return null
  }
}
