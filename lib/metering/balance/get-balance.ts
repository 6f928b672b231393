import { partnerNotFound } from '@/lib/partners/public-id'
import { db } from '@/lib/system/database'
import { describeAccount, UNMETERED } from '../ledger/ledger-rules'

export async function getBalance(partnerId: string) {
  const partner = await db().partner.findUnique({ where: { id: partnerId }, select: { balance: true } })
  if (!partner) throw partnerNotFound(partnerId)
  if (!partner.balance) return describeAccount(UNMETERED)
  const { seconds, openSessionSeconds } = partner.balance
  return describeAccount({ left: Number(seconds), openSessionSeconds: Number(openSessionSeconds) })
}
