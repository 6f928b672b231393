import { createHmac, timingSafeEqual } from 'node:crypto'
import { deriveKey } from '@/lib/system/cipher'
import type { Settings } from '@/lib/system/settings'
import { linkUrl } from './issue-link'

const TOKEN = /^op(\d{13})(\d{13})([0-9a-f]{32})$/

/** Each is signed with a key of its own. The link that a start prints works only while there is no operator. */
const purposes = { reset: 'operator links', 'set-up': 'set-up links' }
type Purpose = keyof typeof purposes

const sign = (secretKey: string, purpose: Purpose, times: string) =>
  createHmac('sha256', deriveKey(secretKey, purposes[purpose])).update(times).digest('hex').slice(0, 32)

/**
 * The link that sets an operator's address and password. It is signed and not stored, so that a command can make
 * one while the running service holds the embedded database.
 */
export function createOperatorLink(
  settings: Pick<Settings, 'publicUrl' | 'secretKey'>,
  lifetimeMs: number,
  purpose: Purpose = 'reset',
) {
  const now = Date.now()
  const times = `${now}${now + lifetimeMs}`
  return linkUrl(settings.publicUrl, `op${times}${sign(settings.secretKey, purpose, times)}`)
}

/** When and why the link was made, or null if this is not an operator's token that is still in date. */
export function readOperatorToken(secretKey: string, token: string) {
  const [, issuedAt, expiresAt, signature] = TOKEN.exec(token) ?? []
  if (!signature || Number(expiresAt) <= Date.now()) return null
  const purpose = (['reset', 'set-up'] as const).find((each) =>
    timingSafeEqual(Buffer.from(signature), Buffer.from(sign(secretKey, each, `${issuedAt}${expiresAt}`))),
  )
  return purpose ? { issuedAt: Number(issuedAt), purpose } : null
}
