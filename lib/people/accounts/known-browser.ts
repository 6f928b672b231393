import { decode, encode } from 'next-auth/jwt'
import { db } from '@/lib/system/database'
import { cookieSecret } from './session-cookie'

export const KNOWN_BROWSER_SECONDS = 365 * 24 * 3600

/** Tied to the password, or whoever once knew it could gather marks and keep each one's tries. */
async function sealFor(email: string) {
  const account = await db().account.findUnique({ where: { email } })
  return { secret: cookieSecret(), salt: `browser of ${email} ${account?.passwordHash}` }
}

/** A cookie's value which proves that this browser has signed in with this address and its present password. */
export const markBrowser = async (email: string) => encode({ ...(await sealFor(email)), maxAge: KNOWN_BROWSER_SECONDS })

/** An id for the browser, if its mark holds for this address. */
export async function recogniseBrowser(email: string, mark: string | undefined) {
  if (!mark) return null
  const claims = await decode({ ...(await sealFor(email)), token: mark }).catch(() => null)
  return claims && String(claims.jti)
}
