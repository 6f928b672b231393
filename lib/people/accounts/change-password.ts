import { transaction } from '@/lib/system/database'
import { announce } from './announce'
import { checkPassword, holdPassword } from './check-password'
import type { SignIn } from './find-sign-in'
import { hashNewPassword } from './hash-new-password'
import { requireAccount } from './permissions'
import { checkCode, spendCode } from './second-factor/check-code'
import { replacePassword } from './store-account'

/** It takes the second factor too: a new password starts new counts of wrong codes, and so would buy more guesses. */
export async function changePassword(signIn: SignIn, password: string, newPassword: string, code?: string) {
  const { id, email } = requireAccount(signIn)
  const account = await checkPassword(email, password, id)
  const passwordHash = await hashNewPassword(newPassword, email, 'new_password')
  const checked = await checkCode(account, code, 'signed in')
  await transaction(async (tx) => {
    await holdPassword(tx, account)
    await spendCode(tx, account.id, checked)
    await replacePassword(tx, account.id, passwordHash, id)
    await announce(tx, account, 'password.changed')
  })
}
