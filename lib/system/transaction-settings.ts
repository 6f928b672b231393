import type { WorkKind } from './work'

// Nothing is set for a session: behind a pooler, the next transaction may run in another one.

/** Prisma reads every time as UTC, and a backup holds times as text. */
export const UTC = `SET LOCAL TimeZone = 'UTC'; SET LOCAL DateStyle = 'ISO'`

/**
 * Makes each statement walk an index, whatever the statistics say. A backlog can grow a thousandfold between two runs
 * of ANALYZE, and a plan made for an empty table must still be right then.
 */
export const WALK_INDEXES = `SET LOCAL enable_seqscan = off; SET LOCAL enable_hashjoin = off; SET LOCAL enable_mergejoin = off`

/** Compiling takes longer than any statement of ours runs. A stalled instance must not hold its locks for long. */
const ON_A_SERVER = `${UTC}; SET LOCAL jit = off; SET LOCAL idle_in_transaction_session_timeout = '10s'`

const READ_LIMIT = `SET LOCAL statement_timeout = '10s'`

/**
 * Leases die by the thousand between two vacuums. A bitmap scan visits every dead one at every claim, where an index
 * scan marks it and then skips it.
 */
const SKIP_DEAD_LEASES = `SET LOCAL enable_bitmapscan = off`

/** Planning a hot statement takes longer than running it, and with the settings above no value changes its plan. */
export const PLAN_ONCE = `SET LOCAL plan_cache_mode = force_generic_plan`

/** A statement after a lock must see what the lock's last holder wrote, whatever the server's default. */
export const BEGIN = 'BEGIN ISOLATION LEVEL READ COMMITTED'

const PLANNER: Record<WorkKind, string[]> = {
  intake: [WALK_INDEXES],
  delivery: [WALK_INDEXES, SKIP_DEAD_LEASES],
  rest: [],
}

/** Opens one of the service's transactions. The embedded database is started in UTC, and has no timers. */
export function beginStatements(kind: WorkKind, onServer: boolean) {
  const limits = kind === 'rest' ? [ON_A_SERVER, READ_LIMIT] : [ON_A_SERVER]
  return [BEGIN, ...(onServer ? limits : []), ...PLANNER[kind]].join('; ')
}
