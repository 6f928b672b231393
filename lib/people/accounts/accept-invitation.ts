import { PLATFORM_ID } from '@/lib/contract/event-types'
import { Problem } from '@/lib/contract/problem'
import { lockPartners } from '@/lib/partners/lock-partners'
import { recordAudit } from '@/lib/partners/record-audit'
import { db, transaction, type Transaction } from '@/lib/system/database'
import type { Account } from '@/lib/system/generated/client'
import { findStoredLink, linkInvalid, spendLink, type StoredLink } from './find-link'
import type { SignIn } from './find-sign-in'
import { requireAccount } from './permissions'
import { createAccount, lockAccountByEmail } from './store-account'

/** Locks the team and the address's account, if it has one, and uses the invitation up. */
async function spendInvitation(tx: Transaction, link: StoredLink) {
  await lockPartners(tx, [link.partnerId ?? PLATFORM_ID])
  const account = await lockAccountByEmail(tx, link.email!)
  await spendLink(tx, link)
  return account
}

async function grantRole(tx: Transaction, { partnerId, role, operatorRole }: StoredLink, { id, email }: Account) {
  if (partnerId) {
    await tx.membership.create({ data: { accountId: id, partnerId, role: role! } })
    return recordAudit(tx, { partnerId, actor: { kind: 'member', name: email } }, 'teammate.joined', email, [role!])
  }
  await tx.account.update({ where: { id }, data: { operatorRole } })
  const caller = { partnerId: PLATFORM_ID, actor: { kind: 'operator', name: email } } as const
  await recordAudit(tx, caller, 'operator.joined', email, [operatorRole!])
}

export async function joinWithNewAccount(
  tx: Transaction,
  link: StoredLink,
  choices: Pick<Account, 'passwordHash' | 'locale'>,
) {
  await spendInvitation(tx, link)
  const account = await createAccount(tx, { ...choices, email: link.email!, proved: link.proves })
  await grantRole(tx, link, account)
  return account
}

/** The only way for an existing account to join: an invitation never signs in to one, nor sets its password. */
export async function acceptInvitation(signIn: SignIn, token: string) {
  const { accountId } = requireAccount(signIn)
  const link = await findStoredLink(db(), token)
  if (link.kind !== 'invitation') throw linkInvalid()
  await transaction(async (tx) => {
    const account = await spendInvitation(tx, link)
    if (account?.id !== accountId) throw new Problem('forbidden', 'This invitation is for another address.')
    if (link.proves) await tx.account.update({ where: { id: accountId }, data: { proved: true } })
    await grantRole(tx, link, account)
    await tx.signIn.updateMany({ where: { id: signIn.id }, data: { openedPartnerId: link.partnerId } })
  })
}
