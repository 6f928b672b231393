import { cookieName, type CookiePurpose } from '@/lib/contract/cookie-name'
import { deriveKey } from '@/lib/system/cipher'
import { runtime } from '@/lib/system/runtime'

/** The key with which next-auth seals its cookies. */
export const cookieSecret = () => deriveKey(runtime().settings.secretKey, 'cookies').toString('hex')

export function cookieNamed(purpose: CookiePurpose) {
  const { publicUrl } = runtime().settings
  return {
    name: cookieName(purpose, publicUrl),
    options: { httpOnly: true, sameSite: 'lax', path: '/', secure: publicUrl.startsWith('https:') } as const,
  }
}
