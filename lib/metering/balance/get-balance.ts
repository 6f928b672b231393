import { notFound } from '@/lib/contract/problem'
import { db } from '@/lib/system/database'
import { describeBalance } from './balance-rules'

export async function getBalance(partnerId: string) {
  const partner = await db().partner.findUnique({ where: { id: partnerId }, select: { balance: true } })
  if (!partner) throw notFound('partner', partnerId)
  return describeBalance(partner.balance && Number(partner.balance.seconds))
}
