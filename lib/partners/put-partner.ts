import { formatTime } from '@/lib/contract/fields'
import { Problem } from '@/lib/contract/problem'
import { transaction } from '@/lib/system/database'
import { insertPartners } from './insert-partners'
import { lockPartnersByPublicId } from './lock-partners'
import { recordAboutPartners } from './operator-audit'
import type { Actor } from './record-audit'

export async function putPartner(actor: Actor, id: string, name: string, timeZone?: string | null) {
  const data = { name, timeZone }
  const partner = await transaction(async (tx) => {
    const [made] = await insertPartners(tx, actor, [{ id, ...data }])
    if (made) return made
    const partnerId = (await lockPartnersByPublicId(tx, [id])).get(id)
    if (!partnerId) throw new Problem('unavailable', 'This partner was being erased at the same moment. Try again.')
    const where = { id: partnerId }
    const before = await tx.partner.findUniqueOrThrow({ where })
    if (name !== before.name) await recordAboutPartners(tx, actor, 'partner.renamed', [partnerId])
    return tx.partner.update({ where, data })
  })
  return { id, name, time_zone: partner.timeZone, created_at: formatTime(partner.createdAt) }
}
