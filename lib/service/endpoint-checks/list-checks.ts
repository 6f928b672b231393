import { checkVerdicts, type CheckVerdict } from '@/lib/contract/check-verdicts'
import type { CheckResult } from '@/lib/contract/checks'
import { formatTime } from '@/lib/contract/fields'
import type { CheckedEndpoint } from '@/lib/contract/operations/endpoint-checks'
import { fieldProblem } from '@/lib/contract/problem'
import { publicIdOf } from '@/lib/partners/public-id'
import { db } from '@/lib/system/database'

/** Erasing a partner deletes its endpoints at once, so this leaves those out too. */
const ofLiveEndpoints = { endpoint: { deletedAt: null } }

export async function countChecks() {
  const groups = await db().endpointCheck.groupBy({ by: ['verdict'], where: ofLiveEndpoints, _count: true })
  const counts = checkVerdicts.map((each) => [each, groups.find(({ verdict }) => verdict === each)?._count ?? 0])
  return Object.fromEntries(counts) as Record<CheckVerdict, number>
}

async function readChecks(verdict: CheckVerdict, after: string, take: number) {
  const rows = await db().endpointCheck.findMany({
    where: { verdict, endpointId: { gt: after }, ...ofLiveEndpoints },
    include: { endpoint: { select: { url: true, paused: true, partner: { select: { id: true, name: true } } } } },
    orderBy: { endpointId: 'asc' },
    take,
  })
  return rows.map(({ endpointId, endpoint: { url, paused, partner }, checkedAt, results }): CheckedEndpoint => ({
    endpoint_id: endpointId,
    partner_id: publicIdOf(partner.id),
    partner_name: partner.name,
    url,
    paused,
    verdict,
    checked_at: formatTime(checkedAt),
    failures: (results ?? []) as CheckResult[],
  }))
}

export async function listChecks(query: { verdict?: CheckVerdict; cursor?: string; limit: number }) {
  const { verdict: asked, cursor = checkVerdicts[0], limit } = query
  const [from, after = ''] = cursor.split('.')
  const start = checkVerdicts.findIndex((verdict) => verdict === from)
  if (start < 0) throw fieldProblem('invalid_request', 'cursor', 'must be the next_cursor of an earlier page')

  const found: CheckedEndpoint[] = []
  for (const verdict of checkVerdicts.slice(start)) {
    if (found.length > limit || (asked && verdict !== asked)) continue
    found.push(...(await readChecks(verdict, verdict === from ? after : '', limit + 1 - found.length)))
  }
  const last = found.length > limit ? found[limit - 1] : undefined
  return { data: found.slice(0, limit), next_cursor: last ? `${last.verdict}.${last.endpoint_id}` : null }
}
