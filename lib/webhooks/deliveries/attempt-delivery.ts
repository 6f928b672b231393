import { readTarget, type StoredTarget, type Target } from '@/lib/webhooks/endpoints/read-target'
import { perProcess, runtime } from '@/lib/system/runtime'
import { createOutageJudge } from '@/lib/webhooks/egress/network-outage'
import { WAITED_TOO_LONG, waitedTooLong, type NetworkError } from '@/lib/webhooks/egress/own-faults'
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
 * `stall`: this process stood still, or could not connect in time. A fourth stage, `record`, is counted by the worker.
 */
type OwnFault = 'prepare' | 'send' | 'stall'

const outageJudge = perProcess('network outage', createOutageJudge)
const NETWORK_OUTAGE = 'Several partners that answered before cannot be connected to, and nobody answers.'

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

function reportOwnFault({ endpointId, partnerId }: Claim, delivery: Claimed, stage: OwnFault, cause: unknown) {
  const { log, metrics } = runtime()
  metrics.ownFaults.inc({ stage })
  const line = { err: cause, stage, partner_id: partnerId, endpoint_id: endpointId, delivery_id: delivery.id }
  log.error(line, 'attempt not counted')
  return null
}

/** What the endpoint's worker tells its attempts, and hears from them. */
interface Worker {
  reportStart(start: Start): void
  /** Null is a fault of ours. Nothing is recorded then: the lease runs out, which spaces the tries, and the partner keeps the attempt. */
  finish(result: Finished | null): void
}

/** Returns the function that attempts one delivery of this claim. That never rejects. */
export function attempterOf(claim: Claim, { reportStart, finish }: Worker) {
  const { deliveryTimeoutMs } = runtime().settings
  const spacer = claim.reservation && createSpacer(claim.reservation, (at) => reportStart({ token: claim.token, at }))

  function judge(delivery: Claimed, attempt: SentAttempt): Finished | null {
    if (outageJudge()(claim.partnerId, attempt))
      return reportOwnFault(claim, delivery, 'send', new Error(NETWORK_OUTAGE))
    if (!attempt.outcome.statusCode && attempt.durationMs > deliveryTimeoutMs + STALL_MS) {
      return reportOwnFault(claim, delivery, 'stall', new Error('The timeout was noticed late.'))
    }
    report(claim, delivery, attempt)
    return { claim, deliveryId: delivery.id, test: delivery.test, attempt }
  }

  return async (delivery: Claimed) => {
    const mayWaitMs = claim.leaseEndsAt - deliveryTimeoutMs - Date.now()
    let target: Target | undefined
    let result: Finished | null
    try {
      if (mayWaitMs < 0) throw waitedTooLong()
      target = readTarget(claim.target)
      const event = { id: delivery.eventId, type: delivery.type, body: delivery.body }
      const timing = spacer ? { spacer } : { turn: { mayWaitMs, partnerId: claim.partnerId } }
      result = judge(delivery, await sendAttempt(target, event, timing))
    } catch (cause) {
      const stalled = (cause as NetworkError).code === WAITED_TOO_LONG
      result = reportOwnFault(claim, delivery, stalled ? 'stall' : target ? 'send' : 'prepare', cause)
    }
    spacer?.release()
    finish(result)
  }
}
