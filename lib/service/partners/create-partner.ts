import { fieldProblem } from '@/lib/contract/problem'
import { insertPartners } from '@/lib/partners/insert-partners'
import type { Actor } from '@/lib/partners/record-audit'
import { transaction } from '@/lib/system/database'
import { getPartner } from './partner-health'

/** Unlike the platform's PUT, it never renames a partner that has this id. */
export async function createPartner(actor: Actor, partner: { id: string; name: string }) {
  const [made] = await transaction((tx) => insertPartners(tx, actor, [partner]))
  if (!made) throw fieldProblem('partner_exists', 'id', 'belongs to a partner already')
  return getPartner(made.id)
}
