import { transaction } from '@/lib/system/database'
import { announce } from './announce'
import { checkPassword, holdPassword } from './check-password'
import type { SignIn } from './find-sign-in'
import { hashNewPassword } from './hash-new-password'
import { requireAccount } from './permissions'
import { replacePassword } from './store-account'

export async function changePassword(signIn: SignIn, password: string, newPassword: string) {
  const { id, email } = requireAccount(signIn)
  const account = await checkPassword(email, password, id)
  const passwordHash = await hashNewPassword(newPassword, 'new_password')
  await transaction(async (tx) => {
    await holdPassword(tx, account)
    await replacePassword(tx, account.id, passwordHash, id)
    await announce(tx, account, 'password.changed')
  })
}
