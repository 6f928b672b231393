import { deriveKey } from '@/lib/system/cipher'
import { runtime } from '@/lib/system/runtime'

/** The key with which next-auth seals its cookies. */
export const cookieSecret = () => deriveKey(runtime().settings.secretKey, 'cookies').toString('hex')

/** Cookies are shared by every port of a host, so ours have names that no other next-auth app uses. */
export function cookieNamed(purpose: 'session' | 'csrf' | 'callback' | 'browser') {
  const secure = runtime().settings.publicUrl.startsWith('https:')
  return {
    name: `${secure ? '__Host-' : ''}whiteboard.${purpose}`,
    options: { httpOnly: true, sameSite: 'lax', path: '/', secure } as const,
  }
}
