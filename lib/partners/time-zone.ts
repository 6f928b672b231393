import { db } from '@/lib/system/database'
import { withPartnerLock } from './lock-partners'
import { recordAudit, type Caller } from './record-audit'

export async function getTimeZone(partnerId: string) {
  const partner = await db().partner.findUnique({ where: { id: partnerId }, select: { timeZone: true } })
  return partner?.timeZone ?? 'UTC'
}

export async function putTimeZone(caller: Caller, timeZone: string) {
  await withPartnerLock(caller.partnerId, async (tx) => {
    await tx.partner.update({ where: { id: caller.partnerId }, data: { timeZone } })
    await recordAudit(tx, caller, 'time_zone.set', timeZone)
  })
  return { time_zone: timeZone }
}
