import { cookies, headers } from 'next/headers'
import Credentials from 'next-auth/providers/credentials'
import { getLocale } from 'next-intl/server'
import { z } from 'zod'
import { findSignIn, findSignInById } from '@/lib/people/accounts/find-sign-in'
import { KNOWN_BROWSER_SECONDS, markBrowser } from '@/lib/people/accounts/known-browser'
import { redeemLink } from '@/lib/people/accounts/redeem-link'
import { cookieNamed } from '@/lib/people/accounts/session-cookie'
import { signInWithPassword } from '@/lib/people/accounts/sign-in-with-password'
import { endSignIn } from '@/lib/people/accounts/sign-ins'
import { email, linkToken, newPassword, password } from '@/lib/contract/accounts'
import type { ProblemBody } from '@/lib/contract/problem'
import { chosenLocaleIn } from '@/lib/portal/i18n/locales'
import { answerError } from '@/lib/service/http/answer-error'
import { validate } from '@/lib/service/http/validate'

/** Ends the sign-in that this browser had before, and marks the browser as one that its person uses. */
async function settleIn(signInId: string) {
  const earlier = await findSignIn((await headers()).get('cookie') ?? '')
  if (earlier) await endSignIn(earlier.id)
  const address = (await findSignInById(signInId))?.email
  if (!address) return
  const { name, options } = cookieNamed('browser')
  const jar = await cookies()
  jar.set(name, await markBrowser(address), { ...options, maxAge: KNOWN_BROWSER_SECONDS })
}

const provider = <Schema extends z.ZodType>(
  id: string,
  schema: Schema,
  signIn: (given: z.output<Schema> & { locale: string; chosenLocale?: string }) => Promise<string>,
) =>
  Credentials({
    id,
    credentials: {},
    async authorize(form) {
      try {
        const given = validate(schema, form) as z.output<Schema> & object
        const chosenLocale = chosenLocaleIn((await headers()).get('cookie'))
        const signInId = await signIn({ ...given, locale: await getLocale(), chosenLocale })
        await settleIn(signInId)
        return { id: signInId }
      } catch (error) {
        // next-auth hands the message to the browser, so it is a problem's code and nothing more.
        throw new Error((JSON.parse(answerError(error, id).body!) as ProblemBody).code, { cause: error })
      }
    },
  })

export const providers = [
  provider('credentials', z.object({ email, password }), async (given) =>
    signInWithPassword({ ...given, browserMark: (await cookies()).get(cookieNamed('browser').name)?.value }),
  ),
  provider(
    'link',
    z.object({ token: linkToken, email: email.optional(), password: newPassword.optional() }),
    redeemLink,
  ),
]
