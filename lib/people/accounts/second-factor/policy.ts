import { PLATFORM_ID } from '@/lib/contract/event-types'
import { Problem } from '@/lib/contract/problem'
import { requireReceiverId } from '@/lib/partners/platform-receiver'
import { recordAudit, type Actor } from '@/lib/partners/record-audit'
import { db, type Transaction } from '@/lib/system/database'
import type { Account } from '@/lib/system/generated/client'

/** The rule holds while this row exists. */
const RULE = { name: 'operators_need_second_factor' }

export const getSignInPolicy = async () => ({
  operators_need_second_factor: (await db().systemValue.count({ where: RULE })) > 0,
})

export const isRequiredOf = async ({ operatorRole }: Pick<Account, 'operatorRole'>) =>
  operatorRole !== null && (await getSignInPolicy()).operators_need_second_factor

export async function requireOfOperators(tx: Transaction, admin: Account, actor: Actor, required: boolean) {
  if (required && !(await tx.secondFactor.count({ where: { accountId: admin.id } })))
    throw new Problem('second_factor_required', 'Add a second factor of your own first.')
  const { count } = await (required
    ? tx.systemValue.createMany({ data: { ...RULE, value: 'true' }, skipDuplicates: true })
    : tx.systemValue.deleteMany({ where: RULE }))
  const caller = { partnerId: await requireReceiverId(PLATFORM_ID), actor }
  if (count) await recordAudit(tx, caller, required ? 'sign_in_policy.tightened' : 'sign_in_policy.relaxed', '')
  return getSignInPolicy()
}
