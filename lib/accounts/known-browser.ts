import { decode, encode } from 'next-auth/jwt'
import { cookieSecret } from './session-cookie'

export const KNOWN_BROWSER_SECONDS = 365 * 24 * 3600

const sealFor = (email: string) => ({ secret: cookieSecret(), salt: `browser of ${email}` })

/** A cookie's value which proves that this browser has once signed in with this address. */
export const markBrowser = (email: string) => encode({ ...sealFor(email), maxAge: KNOWN_BROWSER_SECONDS })

/** An id for the browser, if its mark was made for this address. */
export async function recogniseBrowser(email: string, mark: string | undefined) {
  const claims = await decode({ ...sealFor(email), token: mark }).catch(() => null)
  return claims && String(claims.jti)
}
