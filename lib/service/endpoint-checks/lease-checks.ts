import { db } from '@/lib/system/database'
import { partTransaction } from '@/lib/system/part-transaction'

const CLAIM_LOCK = 7_210_012
/** Over all instances. */
export const MOST_CHECKS_AT_ONCE = 10
/** Renewed while a check runs, so this is only how long the checks of an instance that died are held up. */
const LEASE_SECONDS = 10
/** Bounds the search for a free host, when one host has thousands of endpoints. */
const LOOK_AHEAD = 100

export const hasWaitingChecks = async () =>
  !!(await db().endpointCheck.findFirst({ where: { verdict: 'waiting' }, select: { endpointId: true } }))

/** Renews the leases of the checks that run here, and leases one more if there is room, on a host that has none. */
export const leaseNextCheck = (runningIds: string[]) =>
  partTransaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(${CLAIM_LOCK})`
    await tx.$executeRaw`
      UPDATE endpoint_checks SET leased_until = now() + make_interval(secs => ${LEASE_SECONDS})
      WHERE endpoint_id = ANY(${runningIds}::text[]) AND verdict = 'waiting'`
    const [leased] = await tx.$queryRaw<{ id: string }[]>`
      WITH busy AS MATERIALIZED (SELECT host FROM endpoint_checks WHERE leased_until > now())
      UPDATE endpoint_checks SET leased_until = now() + make_interval(secs => ${LEASE_SECONDS})
      WHERE verdict = 'waiting' AND (SELECT count(*) FROM busy) < ${MOST_CHECKS_AT_ONCE} AND endpoint_id = (
        SELECT endpoint_id FROM (
          SELECT endpoint_id, host FROM endpoint_checks WHERE verdict = 'waiting' ORDER BY endpoint_id LIMIT ${LOOK_AHEAD}
        ) next WHERE host NOT IN (SELECT host FROM busy) LIMIT 1)
      RETURNING endpoint_id AS id`
    return leased?.id
  })

export const releaseChecks = (endpointIds: string[]) =>
  db().endpointCheck.updateMany({ where: { endpointId: { in: endpointIds } }, data: { leasedUntil: null } })
