import { PLATFORM_ID } from '@/lib/contract/event-types'
import { formatTime } from '@/lib/contract/fields'
import { aboutPartnerActions, type AuditEntry } from '@/lib/contract/operations/audit'
import { db } from '@/lib/system/database'
import type { Prisma } from '@/lib/system/generated/client'
import { findPartnerId } from './find-partner'
import { publicIdOf } from './public-id'

interface Page {
  cursor?: number
  limit: number
}

/** The newest entries that fit any of these. Each is read by itself, so that it walks its own index. */
async function listEntries(wheres: Prisma.AuditEntryWhereInput[], { cursor, limit }: Page) {
  const newest = (where: Prisma.AuditEntryWhereInput) =>
    db().auditEntry.findMany({ where: { ...where, id: { lt: cursor } }, orderBy: { id: 'desc' }, take: limit + 1 })
  const rows = (await Promise.all(wheres.map(newest))).flat().sort((a, b) => Number(b.id - a.id))
  const data = rows.slice(0, limit).map(
    (row) =>
      ({
        id: Number(row.id),
        at: formatTime(row.at),
        partner_id: publicIdOf(row.partnerId),
        actor: { kind: row.actorKind, name: row.actorName },
        action: row.action,
        target: row.target,
        fields: row.fields,
      }) as AuditEntry,
  )
  return { data, next_cursor: rows.length > limit ? String(data.at(-1)!.id) : null }
}

export const listAuditLog = (partnerId: string, page: Page) => listEntries([{ partnerId }], page)

/** Everyone's entries, or those of and about the partner that has, or had, this id of the platform's. */
export async function listWholeAuditLog(publicId: string | undefined, page: Page) {
  if (!publicId) return listEntries([{ partner: { erasedAt: null } }], page)
  const partnerId = await findPartnerId(publicId)
  const about = { partnerId: PLATFORM_ID, target: publicId, action: { in: [...aboutPartnerActions] } }
  return listEntries(partnerId ? [{ partnerId }, about] : [about], page)
}
