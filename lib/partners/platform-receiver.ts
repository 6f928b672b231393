import { PLATFORM_ID } from '@/lib/contract/event-types'
import { db, transaction, type Transaction } from '@/lib/system/database'
import { requirePartnerId } from './find-partner'
import { lockPartners } from './lock-partners'

/** Lists, statements and totals are of schools: they leave out erased partners and the platform's own row. */
export const isSchool = { erasedAt: null, id: { not: PLATFORM_ID } }

/** The platform's row among the partners is made on first use, since a restore needs a database with no rows. */
const makeRow = (tx: Transaction) =>
  tx.partner.createMany({ data: { id: PLATFORM_ID, name: 'Whiteboard Studio' }, skipDuplicates: true })

/** Like `requirePartnerId`, where `@platform` may stand too. */
export async function requireReceiverId(publicId: string) {
  if (publicId !== PLATFORM_ID) return requirePartnerId(publicId)
  if (!(await db().partner.count({ where: { id: PLATFORM_ID } }))) await makeRow(db())
  return PLATFORM_ID
}

/** Runs `work` under the lock of `@platform`, for which no school's work ever waits. */
export const withPlatformLock = <Result>(work: (tx: Transaction) => Promise<Result>) =>
  transaction(async (tx) => {
    await lockPartners(tx, [await requireReceiverId(PLATFORM_ID)])
    return work(tx)
  })
