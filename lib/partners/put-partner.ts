import { formatTime } from '@/lib/contract/fields'
import { db } from '@/lib/system/database'

export async function putPartner(id: string, name: string, timeZone?: string | null) {
  const partner = await db().partner.upsert({
    where: { id },
    create: { id, name, timeZone },
    update: { name, timeZone },
  })
  return { id, name, time_zone: partner.timeZone, created_at: formatTime(partner.createdAt) }
}
