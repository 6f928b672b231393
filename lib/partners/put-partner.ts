import { formatTime } from '@/lib/contract/fields'
import { db } from '@/lib/system/database'

export async function putPartner(id: string, name: string) {
  const partner = await db().partner.upsert({ where: { id }, create: { id, name }, update: { name } })
  return { id, name, created_at: formatTime(partner.createdAt) }
}
