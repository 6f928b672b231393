import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import type { NewEndpoint } from '@/lib/contract/endpoints'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { insertEndpoint } from './create-endpoint'
import { findDefaultEndpoint } from './find-endpoint'
import { presentEndpoint } from './present-endpoints'
import { decryptSecret } from './secrets'
import { applyChanges } from './update-endpoint'
import { vetUrl } from './vet-address'

export async function putDefaultEndpoint(caller: Caller, settings: Omit<NewEndpoint, 'sandbox'>) {
  const url = await vetUrl(settings.url)
  const endpoint = await withPartnerLock(caller.partnerId, async (tx) => {
    const existing = await findDefaultEndpoint(tx, caller.partnerId)
    if (!existing) return insertEndpoint(tx, caller, settings, url)
    const changed = await applyChanges(tx, caller, existing, settings, url)
    await recordAudit(tx, caller, 'secret.viewed', changed.url)
    return changed
  })
  return { ...(await presentEndpoint(endpoint)), secret: decryptSecret(endpoint) }
}
