import { Problem } from '@/lib/contract/problem'
import { openBooks } from '@/lib/metering/ledger/open-books'
import { apiKeyRow } from '@/lib/partners/api-keys'
import { insertPartners } from '@/lib/partners/insert-partners'
import { auditRow, type Actor } from '@/lib/partners/record-audit'
import type { Transaction } from '@/lib/system/database'
import { wakeAfterCommit } from '@/lib/system/wake-after-commit'
import { lockEndpoints } from '@/lib/webhooks/deliveries/lock-endpoints'
import { endpointRow } from '@/lib/webhooks/endpoints/create-endpoint'
import type { Plan } from './plan-import'

type Placed = Plan & { partnerId: string }

/** Returns each plan with the key of its partner's new row. */
async function createPartners(tx: Transaction, actor: Actor, plans: Plan[]): Promise<Placed[]> {
  if (!plans.length) return []
  const rows = plans.map(({ given }) => ({ id: given.id, name: given.name, timeZone: given.time_zone }))
  const made = new Map((await insertPartners(tx, actor, rows)).map(({ id, publicId }) => [publicId, id]))
  const placed = plans.map((plan) => ({ ...plan, partnerId: made.get(plan.given.id)! }))

  const keys = placed.flatMap(({ partnerId, given }) =>
    (given.api_keys ?? []).map(({ key, name }) => ({ ...apiKeyRow(partnerId, key, name), imported: true })),
  )
  const isRaced =
    made.size < plans.length || (await tx.apiKey.createMany({ data: keys, skipDuplicates: true })).count < keys.length
  if (isRaced) {
    throw new Problem('unavailable', 'Another call made one of these partners or keys at the same moment. Try again.', {
      retryAfterSeconds: 1,
    })
  }

  const now = Date.now()
  const endpoints = placed.flatMap(({ partnerId, given }) =>
    (given.endpoints ?? []).map(({ address, secret, paused, ...settings }, index, all) => ({
      ...endpointRow(partnerId, settings, address, secret),
      paused: paused ?? false,
      imported: true,
      // The oldest endpoint is the default one, and that must be the first given.
      createdAt: new Date(now - all.length + index),
    })),
  )
  await tx.endpoint.createMany({ data: endpoints })
  return placed
}

async function openBalances(tx: Transaction, actor: Actor, plans: Placed[]) {
  const metered = plans.filter(({ openingBalance }) => openingBalance !== null)
  if (!metered.length) return
  const partnerIds = metered.map(({ partnerId }) => partnerId)
  const books = await openBooks(tx, partnerIds)
  for (const { partnerId, openingBalance } of metered) {
    books.post(partnerId, { kind: 'opening', seconds: openingBalance!, actor })
  }
  await books.save()
}

async function resumeEndpoints(tx: Transaction, plans: Placed[]) {
  const ids = plans.flatMap(({ toResume }) => toResume.map(({ id }) => id))
  if (!ids.length) return
  // In the order in which deliveries lock them, or the two could deadlock.
  await lockEndpoints(tx, ids)
  await tx.endpoint.updateMany({ where: { id: { in: ids } }, data: { paused: false } })
  wakeAfterCommit(tx, ids)
}

function auditRowsOf(actor: Actor, { partnerId, outcome, given, openingBalance, toResume }: Placed) {
  const caller = { partnerId, actor }
  return [
    outcome === 'created' ? auditRow(caller, 'partner.imported', given.name) : [],
    openingBalance === null ? [] : auditRow(caller, 'balance.imported', String(openingBalance)),
    toResume.map(({ address }) => auditRow(caller, 'endpoint.resumed', address.url)),
  ].flat()
}

/** The same few statements for any number of partners. Those that exist must be locked. */
export async function carryOutPlans(tx: Transaction, actor: Actor, plans: Plan[]) {
  const created = await createPartners(
    tx,
    actor,
    plans.filter(({ outcome }) => outcome === 'created'),
  )
  const placed = [...created, ...plans.filter((plan): plan is Placed => plan.outcome === 'updated')]
  if (!placed.length) return
  await openBalances(tx, actor, placed)
  await resumeEndpoints(tx, placed)
  await tx.auditEntry.createMany({ data: placed.flatMap((plan) => auditRowsOf(actor, plan)) })
}
