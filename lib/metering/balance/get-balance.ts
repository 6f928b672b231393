import { partnerNotFound } from '@/lib/partners/public-id'
import { db } from '@/lib/system/database'
import { describeBalance } from './balance-rules'

export async function getBalance(partnerId: string) {
  const partner = await db().partner.findUnique({ where: { id: partnerId }, select: { balance: true } })
  if (!partner) throw partnerNotFound(partnerId)
  return describeBalance(partner.balance && Number(partner.balance.seconds))
}
