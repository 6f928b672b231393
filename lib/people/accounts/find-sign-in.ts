import { parseCookie } from 'cookie'
import { decode } from 'next-auth/jwt'
import { db } from '@/lib/system/database'
import { cookieNamed, cookieSecret } from './session-cookie'

/** A signed-in browser. */
export interface SignIn {
  id: string
  /** `link` is a sign-in made by a portal link, which has no account. */
  kind: 'member' | 'link' | 'operator'
  accountId: string | null
  email: string | null
  /** The partner whose portal this sign-in has open. Only an operator may have none. */
  partnerId: string | null
}

export async function findSignInById(id: string): Promise<SignIn | null> {
  const row = await db().signIn.findUnique({
    where: { id, expiresAt: { gt: new Date() } },
    include: { account: { select: { email: true } } },
  })
  if (!row) return null
  const { accountId, partnerId, openedPartnerId, account } = row
  const kind = !account ? 'link' : partnerId ? 'member' : 'operator'
  return { id, kind, accountId, email: account?.email ?? null, partnerId: partnerId ?? openedPartnerId }
}

/** The cookie only names a row, so a sign-in ends the moment that row is erased. */
export async function findSignIn(cookieHeader: string) {
  const token = parseCookie(cookieHeader)[cookieNamed('session').name]
  const claims = await decode({ token, secret: cookieSecret() }).catch(() => null)
  return claims?.sub ? findSignInById(claims.sub) : null
}
