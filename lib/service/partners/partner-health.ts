import type { Missed } from '@/lib/contract/endpoints'
import { PLATFORM_ID } from '@/lib/contract/event-types'
import { formatTime } from '@/lib/contract/fields'
import type { PartnerHealth } from '@/lib/contract/operations/accounts'
import { isSchool } from '@/lib/partners/platform-receiver'
import { partnerNotFound, publicIdOf } from '@/lib/partners/public-id'
import { measureBacklog } from '@/lib/webhooks/deliveries/measure-backlog'
import { measureEventIds } from '@/lib/webhooks/event-ids/measure-event-ids'
import { findMissed } from '@/lib/webhooks/endpoints/find-missed'
import { countPending } from '@/lib/webhooks/endpoints/present-endpoints'
import { db, indexedRead } from '@/lib/system/database'
import { rankPartners } from './rank-partners'
import { searchPartners } from './search-partners'

interface Row {
  id: string
  name: string
  createdAt: Date
  status: PartnerHealth['status']
  endpointIds: string[]
  failingSince: Date | null
  lastDeliveredAt: Date | null
  /** The endpoints for which an event has ever run out of attempts. */
  gaveUpOn: string[]
}

const readPartners = (ids: string[]) =>
  indexedRead(
    (tx) => tx.$queryRaw<Row[]>`
    SELECT partner.*, summed.*
    FROM unnest(${ids}::text[]) WITH ORDINALITY asked (id, place), LATERAL (
      SELECT id, name, created_at AS "createdAt" FROM partners WHERE id = asked.id AND erased_at IS NULL LIMIT 1) partner, LATERAL (
      SELECT coalesce(array_agg(id), '{}') AS "endpointIds", max(last_delivered_at) AS "lastDeliveredAt",
        min(failing_since) FILTER (WHERE NOT sandbox AND NOT paused) AS "failingSince",
        CASE WHEN bool_or(NOT sandbox AND NOT paused AND failing_since IS NOT NULL) THEN 'failing'
          WHEN bool_or(NOT sandbox AND NOT paused AND last_delivered_at >= coalesce(url_changed_at, '-infinity')) THEN 'healthy'
          WHEN bool_or(NOT sandbox AND paused) THEN 'paused'
          WHEN count(*) > 0 THEN 'idle' ELSE 'no_endpoints' END AS status,
        coalesce(array_agg(id) FILTER (WHERE last_undelivered_at IS NOT NULL), '{}') AS "gaveUpOn"
      FROM endpoints WHERE partner_id = partner.id AND deleted_at IS NULL) summed
    ORDER BY place`,
  )

function sumMissed(all: Missed[]): PartnerHealth['missed'] {
  const [first] = all.toSorted((a, b) => a.since.localeCompare(b.since))
  if (!first) return null
  const count = all.reduce((sum, missed) => sum + missed.count, 0)
  return { count, since: first.since, first_erased_at: first.first_erased_at }
}

async function describePartners(ids: string[]) {
  const rows = await readPartners(ids)
  const pending = await countPending(rows.flatMap(({ endpointIds }) => endpointIds))
  const gaveUpOn = { id: { in: rows.flatMap((row) => row.gaveUpOn) } }
  const missed = await findMissed(await db().endpoint.findMany({ where: gaveUpOn }))
  return rows.map(({ id, name, status, endpointIds, ...row }): PartnerHealth => ({
    id: publicIdOf(id),
    name,
    created_at: formatTime(row.createdAt),
    status,
    endpoints: endpointIds.length,
    failing_since: formatTime(row.failingSince),
    last_delivered_at: formatTime(row.lastDeliveredAt),
    pending: endpointIds.reduce((sum, endpointId) => sum + pending.get(endpointId)!, 0),
    missed: sumMissed(endpointIds.flatMap((endpointId) => missed.get(endpointId) ?? [])),
  }))
}

export async function listPartners({ q, cursor, limit }: { q?: string; cursor: number; limit: number }) {
  const ids = await rankPartners(q ? await searchPartners(q) : null, cursor, limit + 1)
  const data = await describePartners(ids.slice(0, limit))
  return { data, next_cursor: ids.length > limit ? String(cursor + limit) : null }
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
