import { PLATFORM_ID } from '@/lib/contract/event-types'
import type { aboutPartnerActions } from '@/lib/contract/operations/audit'
import type { Transaction } from '@/lib/system/database'
import { requireReceiverId } from './platform-receiver'
import { publicIdOf } from './public-id'
import { auditRow, type Actor } from './record-audit'

/** Writes in the operator's part of the audit log, which a partner's erasure leaves alone. */
export async function recordAboutPartners(
  tx: Transaction,
  actor: Actor,
  action: (typeof aboutPartnerActions)[number],
  partnerIds: string[],
) {
  if (!partnerIds.length) return
  const caller = { partnerId: await requireReceiverId(PLATFORM_ID), actor }
  await tx.auditEntry.createMany({ data: partnerIds.map((id) => auditRow(caller, action, publicIdOf(id))) })
}
