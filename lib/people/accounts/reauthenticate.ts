import { transaction, type Transaction } from '@/lib/system/database'
import type { Account } from '@/lib/system/generated/client'
import { checkPassword, holdPassword } from './check-password'
import type { SignIn } from './find-sign-in'
import { requireAccount } from './permissions'
import { checkCode, spendCode } from './second-factor/check-code'

export interface Credentials {
  password: string
  code?: string
}

/** Does `work` once the person has given their password again, and their code if they have one. A cookie is not enough. */
export async function reauthenticated<Result>(
  signIn: SignIn,
  { password, code }: Credentials,
  work: (tx: Transaction, account: Account) => Promise<Result>,
) {
  const account = await checkPassword(requireAccount(signIn).email, password, signIn.id)
  const checked = await checkCode(account, code, 'signed in')
  return transaction(async (tx) => {
    await holdPassword(tx, account)
    await spendCode(tx, account.id, checked)
    return work(tx, account)
  })
}
