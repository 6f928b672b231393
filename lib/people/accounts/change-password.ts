import { recordAudit } from '@/lib/partners/record-audit'
import { lockPartners } from '@/lib/partners/lock-partners'
import { transaction } from '@/lib/system/database'
import { checkPassword, holdPassword } from './check-password'
import type { SignIn } from './find-sign-in'
import { hash } from './password-hash'
import { requireAccount } from './permissions'
import { replacePassword } from './store-account'

export async function changePassword(signIn: SignIn, password: string, newPassword: string) {
  const { id, email } = requireAccount(signIn)
  const account = await checkPassword(email, password, id)
  const passwordHash = await hash(newPassword)
  const { partnerId } = account
  await transaction(async (tx) => {
    if (partnerId) await lockPartners(tx, [partnerId])
    await holdPassword(tx, account)
    await replacePassword(tx, account.id, passwordHash, id)
    if (partnerId)
      await recordAudit(tx, { partnerId, actor: { kind: 'member', name: email } }, 'password.changed', email)
  })
}
