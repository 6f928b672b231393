import { db } from '@/lib/system/database'

export const findPartner = (id: string) => db().partner.findUnique({ where: { id }, select: { id: true, name: true } })
