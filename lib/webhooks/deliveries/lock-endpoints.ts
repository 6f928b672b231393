import { TARGET_COLUMNS, type StoredTarget } from '@/lib/webhooks/endpoints/read-target'
import type { SqlTransaction } from '@/lib/system/database'
import type { Flow } from './flow-control'
import type { RateLimit } from './rate-limit/reserve-start'

export interface LockedEndpoint extends StoredTarget {
  id: string
  partnerId: string
  maxInFlight: number
  active: boolean
  ordered: boolean
  rateLimit: RateLimit | null
  flow: Flow
  /** The database's clock as the statement began. Instances' own clocks may differ. */
  askedAt: number
}

const LOCK = `
  SELECT ${TARGET_COLUMNS}, NOT paused AND deleted_at IS NULL AS active,
    json_build_object('throttle', throttle, 'nextStartAt', date_part('epoch', next_start_at) * 1000,
      'timeoutsInARow', timeouts_in_a_row, 'backlogIsNext', backlog_is_next) AS flow,
    ordering_id IS NOT NULL AS ordered, CASE WHEN max_per_second IS NOT NULL THEN json_build_object(
      'perSecond', max_per_second, 'lastStartAt', date_part('epoch', last_start_at) * 1000, 'token', last_start_token)
    END AS "rateLimit",
    date_part('epoch', statement_timestamp()) * 1000 AS "askedAt"
  FROM endpoints WHERE id = ANY($1::text[]) ORDER BY id FOR NO KEY UPDATE`

/** Makes the commits of one endpoint go one at a time, on all instances, and reads its settings as they are now. */
export const lockEndpoints = (tx: SqlTransaction, ids: string[]) => tx.$queryRawUnsafe<LockedEndpoint[]>(LOCK, ids)
