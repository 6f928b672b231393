import { instanceRateLimit } from './rate-limit'
import { runtime } from './runtime'

const EVERY_SECONDS = 60

/** For requests that come together, and for a write that keeps failing. */
const limitWrites = instanceRateLimit({ name: 'noted uses', times: 1, seconds: EVERY_SECONDS, detail: '' })

interface Used {
  id: string
  lastUsedAt: Date | null
}

interface Table {
  updateMany(change: { where: { id: string }; data: { lastUsedAt: Date } }): Promise<unknown>
}

/** Keeps the last use of a key or a sign-in to the minute, and so with no write for most requests. */
export async function noteUse(table: Table, { id, lastUsedAt }: Used) {
  if (Date.now() - Number(lastUsedAt) < EVERY_SECONDS * 1000) return
  if (!(await limitWrites(`${id} ${Number(lastUsedAt)}`).catch(() => null))) return
  // A database that takes no writes must not shut the caller out of reads and metrics.
  await table
    .updateMany({ where: { id }, data: { lastUsedAt: new Date() } })
    .catch((error: unknown) => runtime().log.warn({ err: error, id }, 'a last use was not noted'))
}
