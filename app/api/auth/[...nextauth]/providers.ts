import { parseCookie } from 'cookie'
import Credentials from 'next-auth/providers/credentials'
import { getLocale } from 'next-intl/server'
import { z } from 'zod'
import { findSignIn } from '@/lib/people/accounts/find-sign-in'
import { redeemLink } from '@/lib/people/accounts/redeem-link'
import { cookieNamed } from '@/lib/people/accounts/session-cookie'
import { signInWithPassword } from '@/lib/people/accounts/sign-in-with-password'
import { endSignIn } from '@/lib/people/accounts/sign-ins'
import { email, linkToken, newPassword, oneTimeCode, password } from '@/lib/contract/accounts'
import type { ProblemBody } from '@/lib/contract/problem'
import { chosenLocaleIn } from '@/lib/portal/i18n/locales'
import { answerError } from '@/lib/service/http/answer-error'
import { validate } from '@/lib/service/http/validate'
import { runtime } from '@/lib/system/runtime'

/** What every provider learns from the request itself. */
interface Browser {
  locale: string
  chosenLocale?: string
  userAgent?: string
  browserMark?: string
}

const provider = <Schema extends z.ZodType>(
  id: string,
  schema: Schema,
  signIn: (given: z.output<Schema> & Browser) => Promise<string>,
) =>
  Credentials({
    id,
    credentials: {},
    async authorize(form, { headers }) {
      const { cookie = '', 'user-agent': userAgent } = headers as Record<string, string | undefined>
      try {
        const signInId = await signIn({
          ...(validate(schema, form) as z.output<Schema> & object),
          locale: await getLocale(),
          chosenLocale: chosenLocaleIn(cookie),
          userAgent,
          browserMark: parseCookie(cookie)[cookieNamed('browser').name],
        })
        const earlier = await findSignIn(cookie)
        if (earlier) await endSignIn(earlier.id)
        runtime().log.info({ by: id, signInId }, 'signed in')
        return { id: signInId }
      } catch (error) {
        const { code } = JSON.parse(answerError(error, id).body!) as ProblemBody
        runtime().log.info({ by: id, code }, 'a sign-in was refused')
        // next-auth hands the message to the browser, so it is a problem's code and nothing more.
        throw new Error(code, { cause: error })
      }
    },
  })

const code = oneTimeCode.optional()

export const providers = [
  provider('credentials', z.object({ email, password, code }), signInWithPassword),
  provider(
    'link',
    z.object({ token: linkToken, email: email.optional(), password: newPassword.optional(), code }),
    redeemLink,
  ),
]
