import { cookies } from 'next/headers'
import type { AuthOptions, Session } from 'next-auth'
import { findSignInById } from '@/lib/people/accounts/find-sign-in'
import { KNOWN_BROWSER_SECONDS, markBrowser } from '@/lib/people/accounts/known-browser'
import { cookieNamed, cookieSecret } from '@/lib/people/accounts/session-cookie'
import { ACCOUNT_SIGN_IN_MS } from '@/lib/people/accounts/sign-ins'
import { runtime } from '@/lib/system/runtime'
import { providers } from './providers'

// Only the code is logged: what next-auth passes beside it may hold a request's values.
const log = (code: string) => runtime().log.debug({ code }, 'next-auth')

async function markThisBrowser(signInId: string) {
  const address = (await findSignInById(signInId))?.email
  if (!address) return
  const { name, options } = cookieNamed('browser')
  const jar = await cookies()
  jar.set(name, await markBrowser(address), { ...options, maxAge: KNOWN_BROWSER_SECONDS })
}

export const authOptions = (onSignOut: (signInId: string) => void): AuthOptions => ({
  secret: cookieSecret(),
  providers,
  session: { maxAge: ACCOUNT_SIGN_IN_MS / 1000 },
  cookies: {
    sessionToken: cookieNamed('session'),
    csrfToken: cookieNamed('csrf'),
    callbackUrl: cookieNamed('callback'),
  },
  pages: { signIn: '/sign-in', signOut: '/', error: '/sign-in', verifyRequest: '/sign-in' },
  callbacks: {
    // Pages go on by relative paths, which keeps a browser on localhost or 127.0.0.1, whichever it came by.
    redirect: ({ baseUrl }) => baseUrl,
    async session({ session, token }) {
      const signIn = await findSignInById(token.sub!)
      return signIn ? { ...session, user: { email: signIn.email } } : ({} as Session)
    },
  },
  events: { signIn: ({ user }) => markThisBrowser(user.id), signOut: ({ token }) => onSignOut(token.sub!) },
  logger: { error: log, warn: log, debug: log },
})
