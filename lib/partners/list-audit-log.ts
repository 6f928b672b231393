import { formatTime } from '@/lib/contract/fields'
import type { AuditEntry } from '@/lib/contract/operations/audit'
import { db } from '@/lib/system/database'

/** One partner's entries, or with `null` everyone's. */
export async function listAuditLog(partnerId: string | null, { cursor, limit }: { cursor?: number; limit: number }) {
  const rows = await db().auditEntry.findMany({
    where: { partnerId: partnerId ?? undefined, id: { lt: cursor } },
    orderBy: { id: 'desc' },
    take: limit + 1,
  })
  const data = rows.slice(0, limit).map(
    (row) =>
      ({
        id: Number(row.id),
        at: formatTime(row.at),
        partner_id: row.partnerId,
        actor: { kind: row.actorKind, name: row.actorName },
        action: row.action,
        target: row.target,
        fields: row.fields,
      }) as AuditEntry,
  )
  return { data, next_cursor: rows.length > limit ? String(data.at(-1)!.id) : null }
}
