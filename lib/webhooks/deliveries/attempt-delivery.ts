import { readTarget, type StoredTarget, type Target } from '@/lib/webhooks/endpoints/read-target'
import { runtime } from '@/lib/system/runtime'
import type { Claimed } from './claim-deliveries'
import { sendAttempt, type SentAttempt } from './send-attempt'

/** A timeout noticed this much too late means that we stood still, not the partner. */
const STALL_MS = 1000

export interface Claim {
  endpointId: string
  partnerId: string
  token: string
  /** By this process's clock. */
  leaseEndsAt: number
  target: StoredTarget
}

export interface Finished {
  claim: Claim
  deliveryId: number
  attempt: SentAttempt
}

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

/**
 * Returns the function that attempts one delivery of this claim. That never rejects: after a fault of ours it gives
 * null, so nothing is recorded, the lease runs out, and the partner keeps the attempt.
 */
export function attempterOf(claim: Claim) {
  const { settings, log } = runtime()
  let target: Target | undefined
  return async (delivery: Claimed): Promise<Finished | null> => {
    try {
      if (Date.now() + settings.deliveryTimeoutMs > claim.leaseEndsAt) throw new Error('Stalled before sending.')
      target ??= readTarget(claim.target)
      const attempt = await sendAttempt(target, { id: delivery.eventId, type: delivery.type, body: delivery.body })
      const { statusCode } = attempt.outcome
      if (!statusCode && attempt.durationMs > settings.deliveryTimeoutMs + STALL_MS) throw new Error('Stalled.')
      report(claim, delivery, attempt)
      return { claim, deliveryId: delivery.id, attempt }
    } catch (error) {
      log.error({ err: error, endpoint_id: claim.endpointId, delivery_id: delivery.id }, 'attempt not counted')
      return null
    }
  }
}
