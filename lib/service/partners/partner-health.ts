import { PLATFORM_ID } from '@/lib/contract/event-types'
import { formatTime } from '@/lib/contract/fields'
import type { PartnerHealth } from '@/lib/contract/operations/accounts'
import { isSchool } from '@/lib/partners/platform-receiver'
import { partnerNotFound, publicIdOf } from '@/lib/partners/public-id'
import { measureBacklog } from '@/lib/webhooks/deliveries/measure-backlog'
import { measureEventIds } from '@/lib/webhooks/event-ids/measure-event-ids'
import { countPending } from '@/lib/webhooks/endpoints/present-endpoints'
import { db } from '@/lib/system/database'

interface Row {
  id: string
  name: string
  createdAt: Date
  status: PartnerHealth['status']
  endpointIds: string[]
  failingSince: Date | null
  lastDeliveredAt: Date | null
}

/** These partners, worst first. Nothing here grows with a backlog: only its head is read. */
const rankPartners = (ids: string[], offset: number, limit: number) => db().$queryRaw<Row[]>`
  SELECT partner.id, name, partner.created_at AS "createdAt", summed.*
  FROM partners partner, LATERAL (
    SELECT coalesce(array_agg(id), '{}') AS "endpointIds", max(last_delivered_at) AS "lastDeliveredAt",
      min(failing_since) FILTER (WHERE NOT sandbox AND NOT paused) AS "failingSince",
      CASE WHEN bool_or(NOT sandbox AND NOT paused AND failing_since IS NOT NULL) THEN 'failing'
        WHEN bool_or(NOT sandbox AND NOT paused AND last_attempt_at IS NOT NULL) THEN 'healthy'
        WHEN bool_or(NOT sandbox AND paused) THEN 'paused'
        WHEN count(*) > 0 THEN 'idle' ELSE 'no_endpoints' END AS status,
      min((SELECT min(next_attempt_at) FROM deliveries WHERE endpoint_id = endpoints.id)) AS due
    FROM endpoints WHERE partner_id = partner.id AND deleted_at IS NULL) summed
  WHERE partner.id = ANY(${ids}::text[]) AND erased_at IS NULL
  ORDER BY "failingSince", due, name, partner.id OFFSET ${offset} LIMIT ${limit}`

async function describePartners(ids: string[], offset = 0, limit = 1) {
  const rows = await rankPartners(ids, offset, limit)
  const pending = await countPending(rows.flatMap(({ endpointIds }) => endpointIds))
  return rows.map(({ id, name, status, endpointIds, ...row }): PartnerHealth => ({
    id: publicIdOf(id),
    name,
    created_at: formatTime(row.createdAt),
    status,
    endpoints: endpointIds.length,
    failing_since: formatTime(row.failingSince),
    last_delivered_at: formatTime(row.lastDeliveredAt),
    pending: endpointIds.reduce((sum, endpointId) => sum + pending.get(endpointId)!, 0),
  }))
}

const fold = (text: string) => text.normalize().toLowerCase().replaceAll('ё', 'е').replace(/\s+/g, ' ')

export async function listPartners({ q = '', cursor, limit }: { q?: string; cursor: number; limit: number }) {
  // Matched here, because a database in the C locale ignores case only in Latin letters.
  const partners = await db().partner.findMany({ where: isSchool, select: { id: true, name: true } })
  const holder = await db().account.findUnique({ where: { email: q.toLowerCase() } })
  const ids = partners
    .filter(({ id, name }) => id === holder?.partnerId || fold(`${name} ${publicIdOf(id)}`).includes(fold(q)))
    .map(({ id }) => id)
  const next = cursor + limit
  return { data: await describePartners(ids, cursor, limit), next_cursor: next < ids.length ? String(next) : null }
}

export async function getPartner(id: string) {
  const [partner] = await describePartners([id])
  if (!partner) throw partnerNotFound(id)
  return partner
}

export async function getOverview() {
  const { lastId, warning } = await measureEventIds()
  const { pending, oldestDueSeconds } = await measureBacklog(PLATFORM_ID)
  const failing = { deletedAt: null, sandbox: false, paused: false, failingSince: { not: null } }
  return {
    partners: await db().partner.count({ where: isSchool }),
    failing_partners: await db().partner.count({ where: { ...isSchool, endpoints: { some: failing } } }),
    pending,
    delay_seconds: oldestDueSeconds,
    last_event_id: lastId,
    event_id_warning: warning,
  }
}
