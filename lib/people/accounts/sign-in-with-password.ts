import { transaction } from '@/lib/system/database'
import { checkPassword, holdPassword } from './check-password'
import { recogniseBrowser } from './known-browser'
import { checkCode } from './second-factor/check-code'
import { startSignIn } from './sign-ins'
import { rememberLocale } from './store-account'

interface Credentials {
  email: string
  password: string
  code?: string
  chosenLocale?: string
  userAgent?: string
  browserMark?: string
}

/** Returns the id of a new sign-in. */
export async function signInWithPassword({ email, password, code, chosenLocale, userAgent, browserMark }: Credentials) {
  const browser = await recogniseBrowser(email, browserMark)
  const account = await checkPassword(email, password, browser)
  const checked = await checkCode(account, code, browser ? 'known browser' : 'password')
  return transaction(async (tx) => {
    await holdPassword(tx, account)
    await rememberLocale(tx, account.id, chosenLocale)
    return startSignIn(tx, { accountId: account.id }, { userAgent, checked })
  })
}
