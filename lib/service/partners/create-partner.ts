import { fieldProblem } from '@/lib/contract/problem'
import { db } from '@/lib/system/database'
import { getPartner } from './partner-health'

/** Unlike the platform's PUT, it never renames a partner that has this id. */
export async function createPartner(partner: { id: string; name: string }) {
  const { count } = await db().partner.createMany({ data: partner, skipDuplicates: true })
  if (!count) throw fieldProblem('partner_exists', 'id', 'belongs to a partner already')
  return getPartner(partner.id)
}
