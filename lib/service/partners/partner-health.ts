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
import { db } from '@/lib/system/database'
import { foldText } from '@/lib/system/fold-text'

interface Row {
  id: string
  name: string
  createdAt: Date
  status: PartnerHealth['status']
  endpointIds: string[]
  failingSince: Date | null
  lastDeliveredAt: Date | null
  /** Even of types that its filters no longer want. */
  hasMissed: boolean | null
}

/** These partners, worst first. Nothing here grows with a backlog: only its head is read. */
const rankPartners = (ids: string[], offset: number, limit: number) => db().$queryRaw<Row[]>`
  SELECT partner.id, name, partner.created_at AS "createdAt", summed.*
  FROM partners partner, LATERAL (
    SELECT coalesce(array_agg(id), '{}') AS "endpointIds", max(last_delivered_at) AS "lastDeliveredAt",
      min(failing_since) FILTER (WHERE NOT sandbox AND NOT paused) AS "failingSince",
      CASE WHEN bool_or(NOT sandbox AND NOT paused AND failing_since IS NOT NULL) THEN 'failing'
        WHEN bool_or(NOT sandbox AND NOT paused AND last_delivered_at >= coalesce(url_changed_at, '-infinity')) THEN 'healthy'
        WHEN bool_or(NOT sandbox AND paused) THEN 'paused'
        WHEN count(*) > 0 THEN 'idle' ELSE 'no_endpoints' END AS status,
      bool_or(last_undelivered_at IS NOT NULL AND (
        SELECT true FROM deliveries
        WHERE endpoint_id = endpoints.id AND missed_type IS NOT NULL AND next_attempt_at IS NULL AND NOT ever_delivered
        ORDER BY missed_type, event_id LIMIT 1)) AS "hasMissed",
      min((SELECT min(next_attempt_at) FROM deliveries WHERE endpoint_id = endpoints.id)) AS due
    FROM endpoints WHERE partner_id = partner.id AND deleted_at IS NULL) summed
  WHERE partner.id = ANY(${ids}::text[]) AND erased_at IS NULL
  ORDER BY "failingSince", "hasMissed" IS NOT TRUE, due, name, partner.id OFFSET ${offset} LIMIT ${limit}`

function sumMissed(all: Missed[]): PartnerHealth['missed'] {
  const [first] = all.toSorted((a, b) => a.since.localeCompare(b.since))
  if (!first) return null
  const count = all.reduce((sum, missed) => sum + missed.count, 0)
  return { count, since: first.since, first_erased_at: first.first_erased_at }
}

async function findMissedByPartner(partnerIds: string[]) {
  const byPartner = new Map(partnerIds.map((id) => [id, [] as Missed[]]))
  for (const endpoint of await db().endpoint.findMany({ where: { partnerId: { in: partnerIds }, deletedAt: null } })) {
    const missed = await findMissed(endpoint)
    if (missed) byPartner.get(endpoint.partnerId)!.push(missed)
  }
  return byPartner
}

async function describePartners(ids: string[], offset = 0, limit = 1) {
  const rows = await rankPartners(ids, offset, limit)
  const pending = await countPending(rows.flatMap(({ endpointIds }) => endpointIds))
  const missed = await findMissedByPartner(rows.flatMap(({ id, hasMissed }) => (hasMissed ? id : [])))
  return rows.map(({ id, name, status, endpointIds, ...row }): PartnerHealth => ({
    id: publicIdOf(id),
    name,
    created_at: formatTime(row.createdAt),
    status,
    endpoints: endpointIds.length,
    failing_since: formatTime(row.failingSince),
    last_delivered_at: formatTime(row.lastDeliveredAt),
    pending: endpointIds.reduce((sum, endpointId) => sum + pending.get(endpointId)!, 0),
    missed: sumMissed(missed.get(id) ?? []),
  }))
}

/** The partners with a teammate, an open invitation or an alert address that has this text in it. */
async function findByAddress(part: string) {
  const rows = await db().$queryRaw<{ id: string }[]>`
    SELECT DISTINCT partner_id AS id FROM (
      SELECT partner_id, email FROM memberships JOIN accounts ON accounts.id = account_id
      UNION ALL SELECT partner_id, email FROM one_time_links WHERE kind = 'invitation' AND expires_at > ${new Date()}
      UNION ALL SELECT partner_id, unnest(emails) FROM alert_settings) addresses
    WHERE strpos(translate(email, 'ёς', 'еσ'), ${part}) > 0`
  return new Set(rows.map(({ id }) => id))
}

export async function listPartners({ q = '', cursor, limit }: { q?: string; cursor: number; limit: number }) {
  const part = foldText(q)
  const partners = await db().partner.findMany({ where: isSchool, select: { id: true, name: true } })
  const holders = part ? await findByAddress(part) : undefined
  const ids = partners
    .filter(({ id, name }) => holders?.has(id) || foldText(`${name} ${publicIdOf(id)}`).includes(part))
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
