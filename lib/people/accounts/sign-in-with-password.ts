import { transaction } from '@/lib/system/database'
import { checkPassword, holdPassword } from './check-password'
import { recogniseBrowser } from './known-browser'
import { startSignIn } from './sign-ins'

interface Credentials {
  email: string
  password: string
  locale: string
  browserMark?: string
}

/** Returns the id of a new sign-in. */
export async function signInWithPassword({ email, password, locale, browserMark }: Credentials) {
  const account = await checkPassword(email, password, await recogniseBrowser(email, browserMark))
  return transaction(async (tx) => {
    await holdPassword(tx, account)
    await tx.account.update({ where: { id: account.id }, data: { locale } })
    return startSignIn(tx, { accountId: account.id, partnerId: account.partnerId })
  })
}
