import { transaction } from '@/lib/system/database'
import { recordForAccount } from './account-audit'
import { checkPassword, holdPassword } from './check-password'
import type { SignIn } from './find-sign-in'
import { hash } from './password-hash'
import { requireAccount } from './permissions'
import { replacePassword } from './store-account'

export async function changePassword(signIn: SignIn, password: string, newPassword: string) {
  const { id, email } = requireAccount(signIn)
  const account = await checkPassword(email, password, id)
  const passwordHash = await hash(newPassword)
  await transaction(async (tx) => {
    await holdPassword(tx, account)
    await replacePassword(tx, account.id, passwordHash, id)
    await recordForAccount(tx, account, 'password.changed')
  })
}
