import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { formatTime } from '@/lib/contract/fields'
import { Problem } from '@/lib/contract/problem'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { createSigningSecret } from '@/lib/webhooks/signing/create-secret'
import type { Endpoint } from '@/lib/system/generated/client'
import { runtime } from '@/lib/system/runtime'
import { findEndpoint } from './find-endpoint'
import { overlapFor } from './overlap'
import { presentEndpoint } from './present-endpoints'
import { overlapEnd } from './read-target'

/** Only a deleted endpoint has no secret. */
export const decryptSecret = ({ secret }: Endpoint) => runtime().cipher.decrypt(secret!)

export const showSecret = (caller: Caller, id: string) =>
  withPartnerLock(caller.partnerId, async (tx) => {
    const endpoint = await findEndpoint(tx, caller.partnerId, id)
    await recordAudit(tx, caller, 'secret.viewed', endpoint.url)
    return { secret: decryptSecret(endpoint) }
  })

export const rotateSecret = (caller: Caller, id: string, overlapSeconds: number) =>
  withPartnerLock(caller.partnerId, async (tx) => {
    const endpoint = await findEndpoint(tx, caller.partnerId, id)
    const end = overlapEnd(endpoint)
    if (end && overlapSeconds) {
      throw new Problem(
        'rotation_in_progress',
        `The previous secret is in use until ${formatTime(end)}. End that overlap first, or set overlap_seconds to 0 to drop both now.`,
      )
    }
    const secret = createSigningSecret()
    await tx.endpoint.update({
      where: { id },
      data: {
        secret: runtime().cipher.encrypt(secret),
        secretVersion: { increment: 1 },
        previousSecret: endpoint.secret,
        usesOldSecret: false,
        ...overlapFor(overlapSeconds),
      },
    })
    await recordAudit(tx, caller, 'secret.rotated', endpoint.url)
    return { secret }
  })

/** Gives a running overlap a new end. Ending one that is over changes nothing, so that the call can be repeated. */
export async function setOverlap(caller: Caller, id: string, seconds: number) {
  const changed = await withPartnerLock(caller.partnerId, async (tx) => {
    const endpoint = await findEndpoint(tx, caller.partnerId, id)
    if (!overlapEnd(endpoint)) {
      if (seconds) throw new Problem('no_overlap', 'No previous secret is in use, and one that has ended stays so.')
      return endpoint
    }
    await recordAudit(tx, caller, seconds ? 'secret.overlap_changed' : 'secret.overlap_ended', endpoint.url)
    return tx.endpoint.update({ where: { id }, data: overlapFor(seconds) })
  })
  return presentEndpoint(changed)
}
