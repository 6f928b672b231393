import { isDeepStrictEqual } from 'node:util'
import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import type { EndpointChanges } from '@/lib/contract/endpoints'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import type { Transaction } from '@/lib/system/database'
import type { Endpoint } from '@/lib/system/generated/client'
import { wakeAfterCommit } from '@/lib/system/wake-after-commit'
import { checkFilter } from '@/lib/webhooks/event-types/check-type-names'
import { mergeAddress } from './credentials'
import { findEndpoint } from './find-endpoint'
import { keepSandboxesApart } from './keep-sandboxes-apart'
import { presentEndpoint } from './present-endpoints'
import { readAddress, storeAddress } from './stored-address'
import { switchOrder } from './switch-order'
import { vetHeaders, vetUrl, type VettedUrl } from './vet-address'

/** A hold, a pace and a run of timeouts were the former URL's. */
const liftThrottle = (tx: Transaction, id: string) =>
  tx.$executeRaw`UPDATE endpoints SET throttle = NULL, next_start_at = NULL, timeouts_in_a_row = 0 WHERE id = ${id}`

function changedSettings(before: Endpoint, after: Endpoint) {
  const [old, current] = [before, after].map((endpoint) => {
    const { url, basic, headers } = readAddress(endpoint)
    const { description, eventTypes, maxInFlight, maxPerSecond, orderingId } = endpoint
    return Object.entries({
      url: [url, basic],
      headers,
      description,
      event_types: eventTypes,
      max_in_flight: maxInFlight,
      max_per_second: maxPerSecond,
      ordered: orderingId !== null,
    })
  })
  return current!.filter((entry, index) => !isDeepStrictEqual(entry, old![index])).map(([name]) => name)
}

/** Needs the partner's lock. */
export async function applyChanges(
  tx: Transaction,
  caller: Caller,
  before: Endpoint,
  changes: EndpointChanges,
  url?: VettedUrl,
) {
  await checkFilter(before.partnerId, changes.event_types, before.eventTypes)
  const stored = readAddress(before)
  const moves = url && url.url !== before.url
  if (moves) await liftThrottle(tx, before.id)
  await switchOrder(tx, before, changes.ordered)
  const after = await tx.endpoint.update({
    where: { id: before.id },
    data: {
      ...storeAddress(mergeAddress(stored, { ...(url ?? stored), headers: vetHeaders(changes.headers) })),
      urlChangedAt: moves ? new Date() : undefined,
      description: changes.description === null ? '' : changes.description,
      eventTypes: changes.event_types === null ? [] : changes.event_types,
      maxInFlight: changes.max_in_flight,
      maxPerSecond: changes.max_per_second,
      paused: changes.paused,
    },
  })
  if (moves) await keepSandboxesApart(tx, after)
  const changed = changedSettings(before, after)
  if (changed.length) await recordAudit(tx, caller, 'endpoint.updated', after.url, changed)
  if (after.paused !== before.paused) {
    await recordAudit(tx, caller, after.paused ? 'endpoint.paused' : 'endpoint.resumed', after.url)
  }
  wakeAfterCommit(tx, [after.id])
  return after
}

export async function updateEndpoint(caller: Caller, id: string, changes: EndpointChanges) {
  const url = changes.url === undefined ? undefined : await vetUrl(changes.url)
  const endpoint = await withPartnerLock(caller.partnerId, async (tx) =>
    applyChanges(tx, caller, await findEndpoint(tx, caller.partnerId, id), changes, url),
  )
  return presentEndpoint(endpoint)
}
