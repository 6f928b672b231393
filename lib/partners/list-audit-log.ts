import { PLATFORM_ID } from '@/lib/contract/event-types'
import { formatTime } from '@/lib/contract/fields'
import { aboutPartnerActions, type AuditEntry, type AuditFilter } from '@/lib/contract/operations/audit'
import { ROWS_AT_ONCE, type Transaction } from '@/lib/system/database'
import { foldText } from '@/lib/system/fold-text'
import type { Prisma, AuditEntry as Row } from '@/lib/system/generated/client'
import { partTransaction } from '@/lib/system/part-transaction'
import { findPartnerId } from './find-partner'
import { publicIdOf } from './public-id'

/** The entries that fit any of these. Each is read by itself, so that it walks its own index. */
export type AuditScope = Prisma.AuditEntryWhereInput[]

export const scopeOfPartner = (partnerId: string): AuditScope => [{ partnerId }]

/** Everyone's entries, or those of and about the partner that has, or had, this id of the platform's. */
export async function scopeOfOperator(publicId: string | undefined): Promise<AuditScope> {
  if (!publicId) return [{ partner: { erasedAt: null } }]
  const partnerId = await findPartnerId(publicId)
  const about = { partnerId: PLATFORM_ID, target: publicId, action: { in: [...aboutPartnerActions] } }
  return partnerId ? [{ partnerId }, about] : [about]
}

/** One statement looks at no more entries than this, however few of them fit a filter. */
const ENTRIES_SCANNED = 2000

const present = (row: Row) =>
  ({
    id: Number(row.id),
    at: formatTime(row.at),
    partner_id: publicIdOf(row.partnerId),
    actor: { kind: row.actorKind, name: row.actorName },
    action: row.action,
    target: row.target,
    fields: row.fields,
  }) as AuditEntry

/** The newest rows that fit, and the id down to which none is missing. That is 0 at the log's beginning. */
async function readPart(tx: Transaction, scope: AuditScope[number], filter: AuditFilter, before: number | undefined) {
  const { action, actor_kind, since, until } = filter
  const older = { ...scope, id: { lt: before } }
  const orderBy = { id: 'desc' } as const
  const edge =
    (action ?? actor_kind ?? since ?? until)
      ? await tx.auditEntry.findFirst({ where: older, orderBy, skip: ENTRIES_SCANNED, select: { id: true } })
      : null
  const fitting = {
    id: { gte: edge?.id },
    action: action?.includes('.') ? action : action && { startsWith: `${action}.` },
    actorKind: actor_kind,
    at: { gte: since, lt: until },
  }
  const rows = await tx.auditEntry.findMany({ where: { AND: [older, fitting] }, orderBy, take: ROWS_AT_ONCE })
  return { rows, downTo: Number((rows[ROWS_AT_ONCE - 1] ?? edge)?.id ?? 0) }
}

/** Newest first, in parts, any of which may be empty. */
export async function* walkAuditLog(scope: AuditScope, filter: AuditFilter, before?: number) {
  const sought = foldText(filter.q ?? '')
  const mentions = (row: Row) => [row.actorName, row.target].some((text) => foldText(text).includes(sought))
  while (before !== 0) {
    // With stale statistics, a plain read would sort the whole log for each part.
    const parts = await Promise.all(scope.map((where) => partTransaction((tx) => readPart(tx, where, filter, before))))
    const downTo = Math.max(...parts.map((part) => part.downTo))
    const rows = parts.flatMap((part) => part.rows).filter((row) => row.id >= downTo && mentions(row))
    yield rows.map(present).sort((a, b) => b.id - a.id)
    before = downTo
  }
}

export async function listAuditLog(scope: AuditScope, query: AuditFilter & { cursor?: number; limit: number }) {
  const { cursor, limit } = query
  const found: AuditEntry[] = []
  for await (const part of walkAuditLog(scope, query, cursor)) if (found.push(...part) > limit) break
  const data = found.slice(0, limit)
  return { data, next_cursor: found.length > limit ? String(data.at(-1)!.id) : null }
}
