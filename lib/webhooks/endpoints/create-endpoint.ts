import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import type { NewEndpoint } from '@/lib/contract/endpoints'
import { limits } from '@/lib/contract/limits'
import { Problem } from '@/lib/contract/problem'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { checkFilter } from '@/lib/webhooks/event-types/check-type-names'
import { createSigningSecret } from '@/lib/webhooks/signing/create-secret'
import type { Transaction } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { randomId } from '@/lib/system/tokens'
import { mergeAddress } from './credentials'
import { keepSandboxesApart } from './keep-sandboxes-apart'
import { presentEndpoint } from './present-endpoints'
import { decryptSecret } from './secrets'
import { storeAddress } from './stored-address'
import { newOrderingId } from './switch-order'
import { vetHeaders, vetUrl, type VettedUrl } from './vet-address'

export const endpointRow = (partnerId: string, settings: NewEndpoint, url: VettedUrl, secret: string) => ({
  id: randomId('ep'),
  partnerId,
  ...storeAddress(mergeAddress(null, { ...url, headers: vetHeaders(settings.headers) })),
  description: settings.description ?? '',
  eventTypes: settings.event_types ?? [],
  maxInFlight: settings.max_in_flight ?? limits.defaultMaxInFlight,
  maxPerSecond: settings.max_per_second,
  orderingId: settings.ordered ? newOrderingId() : null,
  sandbox: settings.sandbox,
  secret: runtime().cipher.encrypt(secret),
})

/** Needs the partner's lock. */
export async function insertEndpoint(tx: Transaction, caller: Caller, settings: NewEndpoint, url: VettedUrl) {
  const { partnerId } = caller
  if ((await tx.endpoint.count({ where: { partnerId, deletedAt: null } })) >= limits.endpoints) {
    throw new Problem('too_many_endpoints', `A partner may have ${limits.endpoints} endpoints. Delete one first.`)
  }
  await checkFilter(partnerId, settings.event_types)
  const endpoint = await tx.endpoint.create({ data: endpointRow(partnerId, settings, url, createSigningSecret()) })
  await keepSandboxesApart(tx, endpoint)
  await recordAudit(tx, caller, 'endpoint.created', endpoint.url)
  return endpoint
}

export async function createEndpoint(caller: Caller, settings: NewEndpoint, vetted?: VettedUrl) {
  const url = vetted ?? (await vetUrl(settings.url))
  const endpoint = await withPartnerLock(caller.partnerId, (tx) => insertEndpoint(tx, caller, settings, url))
  return { ...(await presentEndpoint(endpoint)), secret: decryptSecret(endpoint) }
}
