import type { AuthOptions, Session } from 'next-auth'
import { findSignInById } from '@/lib/people/accounts/find-sign-in'
import { cookieNamed, cookieSecret } from '@/lib/people/accounts/session-cookie'
import { ACCOUNT_SIGN_IN_MS } from '@/lib/people/accounts/sign-ins'
import { runtime } from '@/lib/system/runtime'
import { providers } from './providers'

// Only the code is logged: what next-auth passes beside it may hold a request's values.
const log = (code: string) => runtime().log.debug({ code }, 'next-auth')

export const authOptions = (onSignOut: (signInId: string) => void): AuthOptions => ({
  secret: cookieSecret(),
  providers,
  session: { strategy: 'jwt', maxAge: ACCOUNT_SIGN_IN_MS / 1000 },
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
  events: { signOut: ({ token }) => onSignOut(token.sub!) },
  logger: { error: log, warn: log, debug: log },
})
