import { PLATFORM_ID, type PlatformEventType } from '@/lib/contract/event-types'
import type { EventData } from '@/lib/contract/events'
import { withPlatformLock } from '@/lib/partners/platform-receiver'
import { publicIdOf } from '@/lib/partners/public-id'
import { db, type SqlTransaction } from '@/lib/system/database'
import { inParts } from '@/lib/system/in-parts'
import type { Job } from '@/lib/system/job'
import { acceptEvents } from './accept-events'

const PART = 100

/** What the platform is to hear about a partner. The outbox adds `partner_id`. */
export type PlatformNews = {
  [Type in PlatformEventType]: { partnerId: string; type: Type; data: Omit<EventData<Type>, 'partner_id'> }
}[PlatformEventType]

/**
 * Call it in the cause's transaction, under the partner's lock, which keeps that partner's news in order.
 * Accepting the events here would need `@platform`'s lock too, and so put all partners behind it.
 */
export async function tellPlatform(tx: SqlTransaction, news: PlatformNews[]) {
  const rows = news.map(({ partnerId, type, data }) => ({
    partner_id: partnerId,
    type,
    data: JSON.stringify({ partner_id: publicIdOf(partnerId), ...data }),
  }))
  await tx.$executeRaw`
    INSERT INTO platform_outbox (partner_id, type, data, created_at)
    SELECT *, ${new Date()}::timestamptz
    FROM json_to_recordset(${JSON.stringify(rows)}::json) news (partner_id text, type text, data text)`
}

/** Rows leave the outbox in the commit that makes them events, so a crash neither loses nor doubles one. */
const acceptPart = () =>
  withPlatformLock(async (tx) => {
    const rows = await tx.$queryRaw<{ about: string; type: string; data: string; createdAt: Date }[]>`
      WITH taken AS (
        DELETE FROM platform_outbox WHERE id = ANY(ARRAY(SELECT id FROM platform_outbox ORDER BY id LIMIT ${PART}))
        RETURNING *)
      SELECT partner_id AS about, type, data, created_at AS "createdAt" FROM taken ORDER BY id`
    await acceptEvents(tx, [rows.map((row) => ({ ...row, partnerId: PLATFORM_ID, data: JSON.parse(row.data) }))])
    return rows.length === PART
  })

export async function emptyOutbox(signal?: AbortSignal) {
  if (await db().platformOutboxRow.findFirst({ select: { id: true }, orderBy: { id: 'asc' } })) {
    await inParts(acceptPart, signal)
  }
}

export const outboxJob: Job = { name: 'platform-outbox', everyMs: 500, run: emptyOutbox }
