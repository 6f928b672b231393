import { Readable } from 'node:stream'
import { finished } from 'node:stream/promises'
import type pg from 'pg'
import { OPERATOR_LINKS_SPENT } from '@/lib/people/accounts/find-link'
import { keyFits } from '@/lib/system/guard-secret-key'
import { inLongTransaction } from '@/lib/system/long-transaction'
import type { GivenSettings } from '@/lib/system/settings'
import { StartupError } from '@/lib/system/startup-error'
import { resumeEventIds } from '@/lib/webhooks/event-ids/resume-event-ids'
import { fillDatabase } from '@/lib/system/archive/fill-database'
import { readFile } from '@/lib/system/archive/read-file'
import { root } from '../package-root'
import { findSecretKey, secretKeyPlace } from './find-secret-key'
import { withPool } from './with-pool'

/** Any of them may have been ended or spent since the backup. */
async function endSignInsAndLinks(client: pg.ClientBase) {
  await client.query('DELETE FROM sign_ins; DELETE FROM one_time_links')
  await client.query('INSERT INTO system_values VALUES ($1, $2) ON CONFLICT (name) DO UPDATE SET value = $2', [
    OPERATOR_LINKS_SPENT,
    Date.now(),
  ])
}

/** Takes digits grouped in threes, as a spreadsheet shows them. */
function readFigure(text: string) {
  const digits = /^(\d+|\d{1,3}([\s,_]\d{3})+)$/.test(text.trim()) ? text.replace(/\D/g, '') : NaN
  // Half of what JSON's numbers hold exactly, so that ids have room to grow.
  if (Number(digits) <= 2 ** 52) return Number(digits)
  throw new StartupError('--ids-above must be a whole number from 0 to 2^52, such as 1500000.')
}

export async function restore(given: GivenSettings, file: string, idsAbove = '0') {
  const figure = readFigure(idsAbove)
  const { header, parts } = await readFile(file)
  if (!keyFits(findSecretKey(given), header.keyCheck)) {
    throw new StartupError(`${secretKeyPlace(given)} is not the key that was in use at this backup, ${header.takenAt}.`)
  }
  // Read through once first, so that a damaged file leaves the target untouched.
  await finished(Readable.from(parts).resume())
  const { count, lastId } = await withPool(given, (pool) =>
    inLongTransaction(pool, 'READ WRITE', async (client) => {
      const count = await fillDatabase(client, root, await readFile(file))
      await endSignInsAndLinks(client)
      // The original may be running still, and a copy with its series would delete its daily backups.
      await client.query('DELETE FROM daily_backup')
      return { count, ...(await resumeEventIds(client, given, figure)) }
    }),
  )
  console.log(`Restored ${count} rows, as they were at ${header.takenAt}. New event ids lie above ${lastId}.`)
}
