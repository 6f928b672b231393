import { transaction } from '@/lib/system/database'
import { checkPassword, holdPassword } from './check-password'
import { recogniseBrowser } from './known-browser'
import { startSignIn } from './sign-ins'
import { rememberLocale } from './store-account'

interface Credentials {
  email: string
  password: string
  chosenLocale?: string
  browserMark?: string
}

/** Returns the id of a new sign-in. */
export async function signInWithPassword({ email, password, chosenLocale, browserMark }: Credentials) {
  const account = await checkPassword(email, password, await recogniseBrowser(email, browserMark))
  return transaction(async (tx) => {
    await holdPassword(tx, account)
    await rememberLocale(tx, account.id, chosenLocale)
    return startSignIn(tx, { accountId: account.id })
  })
}
