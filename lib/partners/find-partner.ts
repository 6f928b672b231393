import { db } from '@/lib/system/database'
import { partnerNotFound } from './public-id'

export const findPartner = (id: string) =>
  db().partner.findUnique({ where: { id, erasedAt: null }, select: { id: true, name: true } })

export async function requirePartner(id: string) {
  const partner = await findPartner(id)
  if (!partner) throw partnerNotFound(id)
  return partner
}

/** The key of the partner that has this id of the platform's now, if one has. */
export async function findPartnerId(publicId: string) {
  return (await db().partner.findFirst({ where: { publicId }, select: { id: true } }))?.id
}

export async function requirePartnerId(publicId: string) {
  const partnerId = await findPartnerId(publicId)
  if (!partnerId) throw partnerNotFound(publicId)
  return partnerId
}
