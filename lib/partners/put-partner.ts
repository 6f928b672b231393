import { formatTime } from '@/lib/contract/fields'
import { Problem } from '@/lib/contract/problem'
import { db } from '@/lib/system/database'
import { insertPartners } from './insert-partners'

export async function putPartner(id: string, name: string, timeZone?: string | null) {
  const data = { name, timeZone }
  const [partner] = await insertPartners(db(), [{ id, ...data }]).then((made) =>
    made.length ? made : db().partner.updateManyAndReturn({ where: { publicId: id }, data }),
  )
  if (!partner) throw new Problem('unavailable', 'This partner was being erased at the same moment. Try again.')
  return { id, name, time_zone: partner.timeZone, created_at: formatTime(partner.createdAt) }
}
