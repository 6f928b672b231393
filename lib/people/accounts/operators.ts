import { PLATFORM_ID } from '@/lib/contract/event-types'
import type { OperatorRole } from '@/lib/contract/permissions'
import { fieldProblem, notFound, Problem } from '@/lib/contract/problem'
import { withPlatformLock } from '@/lib/partners/platform-receiver'
import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { db, type Transaction } from '@/lib/system/database'
import { outwaitShortCaches } from '@/lib/system/short-cache'
import type { SignIn } from './find-sign-in'
import { issueLinkByMail } from './issue-link'
import { invitationLetter } from './letters'
import { findInvitations, presentPerson, secondFactor } from './list-teammates'
import { listOperatorKeys, revokeOperatorKeys } from './operator-keys'
import { confirmPermission, requireAccount } from './permissions'
import { eraseUnusedAccounts, lockAccounts } from './store-account'
import { withdrawLinks } from './withdraw-links'

const isOperator = { operatorRole: { not: null } }

/** Runs `work` under the platform's lock, for someone who is still an admin. */
export const asAdmin = <Result>(admin: SignIn | null, work: (tx: Transaction, caller: Caller) => Promise<Result>) =>
  withPlatformLock(async (tx) => {
    const { email } = requireAccount(admin)
    await confirmPermission(admin, 'accounts.manage')
    return work(tx, { partnerId: PLATFORM_ID, actor: { kind: 'operator', name: email } })
  })

export async function lockOperator(tx: Transaction, id: string) {
  await lockAccounts(tx, [id])
  const operator = await tx.account.findFirst({ where: { id, ...isOperator } })
  if (!operator) throw notFound('operator', id)
  return operator
}

export async function listOperators() {
  const orderBy = { createdAt: 'asc' } as const
  const operators = await db().account.findMany({
    where: isOperator,
    include: { secondFactor },
    orderBy,
  })
  const people = [...operators, ...(await findInvitations(null))]
  const data = []
  for (const person of people) {
    data.push({ ...presentPerson(person), role: person.operatorRole!, keys: await listOperatorKeys(person.id) })
  }
  return { data }
}

export const inviteOperator = (
  admin: SignIn | null,
  { email, role, language }: { email: string; role: OperatorRole; language?: string },
) =>
  asAdmin(admin, async (tx, caller) => {
    if (await tx.account.count({ where: { email, ...isOperator } })) {
      throw fieldProblem('account_exists', 'email', 'is already an operator: change its role instead')
    }
    const invitation = { kind: 'invitation', partnerId: null, email } as const
    await tx.oneTimeLink.deleteMany({ where: invitation })
    await recordAudit(tx, caller, 'operator.invited', email, [role])
    const given = { ...invitation, operatorRole: role, locale: language }
    const { link, mail } = await issueLinkByMail(tx, admin, given, (issued) => invitationLetter(language, null, issued))
    return { ...link, role, mailed: false, mail_queued: mail !== null }
  })

/** Returns the account as it was. */
async function setOperatorRole(tx: Transaction, { actor }: Caller, id: string, operatorRole: OperatorRole | null) {
  const operator = await lockOperator(tx, id)
  await tx.account.update({ where: { id }, data: { operatorRole } })
  if (!(await tx.account.count({ where: { operatorRole: 'admin' } }))) {
    throw new Problem('last_admin', 'This is the last admin. Make someone else an admin first.')
  }
  // The links that they made as an admin would be a way back in.
  const notTheirs = { partner: { memberships: { none: { accountId: id, role: 'owner' as const } } } }
  const madeAsAdmin = { OR: [{ proves: true }, notTheirs] }
  if (operatorRole !== 'admin') await withdrawLinks(tx, operator, { actor, where: madeAsAdmin })
  return operator
}

export async function changeOperatorRole(admin: SignIn | null, id: string, role: OperatorRole, revokeKeys = false) {
  await asAdmin(admin, async (tx, caller) => {
    if (revokeKeys) await revokeOperatorKeys(tx, caller.actor, id)
    const { email, operatorRole: before } = await setOperatorRole(tx, caller, id, role)
    if (before !== role) await recordAudit(tx, caller, 'operator.role_changed', email, [before!, role])
  })
  if (revokeKeys) await outwaitShortCaches()
}

/** Someone who is also a partner's teammate stays that. */
export async function removeOperator(admin: SignIn | null, id: string, revokeKeys = false) {
  await asAdmin(admin, async (tx, caller) => {
    const invitation = await tx.oneTimeLink.findFirst({ where: { id, partnerId: null, kind: 'invitation' } })
    if (invitation) {
      await tx.oneTimeLink.deleteMany({ where: { id } })
      return recordAudit(tx, caller, 'invitation.cancelled', invitation.email!)
    }
    if (revokeKeys) await revokeOperatorKeys(tx, caller.actor, id)
    const { email } = await setOperatorRole(tx, caller, id, null)
    await eraseUnusedAccounts(tx, [id])
    await recordAudit(tx, caller, 'operator.removed', email)
  })
  if (revokeKeys) await outwaitShortCaches()
}
