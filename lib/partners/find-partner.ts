import { notFound } from '@/lib/contract/problem'
import { db } from '@/lib/system/database'

export const findPartner = (id: string) => db().partner.findUnique({ where: { id }, select: { id: true, name: true } })

export async function requirePartner(id: string) {
  const partner = await findPartner(id)
  if (!partner) throw notFound('partner', id)
  return partner
}
