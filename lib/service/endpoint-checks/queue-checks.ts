import { PLATFORM_ID } from '@/lib/contract/event-types'
import { inParts } from '@/lib/system/in-parts'
import { createPartSizer } from '@/lib/system/part-size'
import { partTransaction } from '@/lib/system/part-transaction'
import { countChecks } from './list-checks'

/** Puts every school's endpoints in line for a check. One that waits already keeps its place. */
export async function queueChecks(skipAccepting: boolean) {
  const sized = createPartSizer()
  let after = ''
  await inParts(() =>
    partTransaction((tx) =>
      sized(async (limit) => {
        const [part] = await tx.$queryRaw<{ last: string | null }[]>`
          WITH part AS (
            SELECT id, partner_id, url, deleted_at FROM endpoints WHERE id > ${after} ORDER BY id LIMIT ${limit}
          ), queued AS (
            INSERT INTO endpoint_checks (endpoint_id, host, verdict)
            SELECT id, split_part(url, '/', 3), 'waiting' FROM part
            WHERE deleted_at IS NULL AND partner_id <> ${PLATFORM_ID}
            ON CONFLICT (endpoint_id) DO UPDATE
            SET host = excluded.host, verdict = 'waiting', checked_at = NULL, results = NULL
            WHERE endpoint_checks.verdict <> 'waiting' AND NOT (${skipAccepting} AND endpoint_checks.verdict = 'accepts')
          )
          SELECT max(id) AS last FROM part`
        after = part?.last ?? ''
        return after !== ''
      }),
    ),
  )
  return countChecks()
}

export async function dropWaitingChecks() {
  const sized = createPartSizer()
  await inParts(() =>
    partTransaction((tx) =>
      sized(async (limit) => {
        const dropped = await tx.$executeRaw`
          DELETE FROM endpoint_checks WHERE endpoint_id = ANY(ARRAY(
            SELECT endpoint_id FROM endpoint_checks WHERE verdict = 'waiting' LIMIT ${limit}))`
        return dropped > 0
      }),
    ),
  )
}
