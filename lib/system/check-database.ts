import { setTimeout as sleep } from 'node:timers/promises'
import { db, transaction } from './database'
import { perProcess, runtime } from './runtime'
import { INTAKE, workAs } from './work'

const PATIENCE_MS = 5000
/** Anyone may ask for health, so a write that went well stands for this long. */
const TRUSTED_MS = 1000

/**
 * On a full disk a row can still be rewritten in its page. So this also needs new room: the list is larger than
 * `work_mem`, and goes to a temporary file, unless the server forbids those.
 */
const write = () =>
  transaction(async (tx) => {
    await tx.$executeRaw`SET LOCAL work_mem = '64kB'`
    await tx.$executeRaw`
      SELECT count(*) FROM unnest(array_fill(repeat('x', 1000), ARRAY[256]))
      WHERE pg_size_bytes(current_setting('temp_file_limit')) NOT BETWEEN 0 AND 1000000`
    await tx.$executeRaw`INSERT INTO write_probe VALUES (true) ON CONFLICT (only_row) DO UPDATE SET only_row = true`
  })

const probes = perProcess('write probe', () => ({
  trustedUntil: 0,
  running: undefined as Promise<boolean> | undefined,
}))

async function canWrite() {
  const probe = probes()
  if (performance.now() < probe.trustedUntil) return true
  return (probe.running ??= write()
    .then(
      () => Boolean((probe.trustedUntil = performance.now() + TRUSTED_MS)),
      (error: unknown) => {
        runtime().log.error({ err: error }, 'the database cannot be written to')
        return false
      },
    )
    .finally(() => (probe.running = undefined)))
}

/** Whether an event could be accepted now. */
export function checkDatabase() {
  let failure: 'database_away' | 'database_unwritable' = 'database_away'
  async function check() {
    await db().$queryRaw`SELECT 1`
    // A commit that waits for a lost synchronous standby never fails.
    failure = 'database_unwritable'
    return canWrite()
  }
  return Promise.race([
    workAs({ ...INTAKE, periodic: true }, check).catch(() => false),
    sleep(PATIENCE_MS, false, { ref: false }),
  ]).then((fine) => (fine ? ('ok' as const) : failure))
}
