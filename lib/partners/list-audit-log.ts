import { formatTime } from '@/lib/contract/fields'
import type { AuditEntry } from '@/lib/contract/operations/audit'
import { db } from '@/lib/system/database'
import { findPartnerId } from './find-partner'
import { publicIdOf } from './public-id'

interface Page {
  cursor?: number
  limit: number
}

/** One partner's entries, or with `null` everyone's. */
export async function listAuditLog(partnerId: string | null, { cursor, limit }: Page) {
  const rows = await db().auditEntry.findMany({
    where: { ...(partnerId ? { partnerId } : { partner: { erasedAt: null } }), id: { lt: cursor } },
    orderBy: { id: 'desc' },
    take: limit + 1,
  })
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

/** Everyone's entries, or those of the partner that has this id of the platform's. */
export async function listWholeAuditLog(publicId: string | undefined, page: Page) {
  const partnerId = publicId ? await findPartnerId(publicId) : null
  return partnerId === undefined ? { data: [], next_cursor: null } : listAuditLog(partnerId, page)
}
