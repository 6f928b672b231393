import { createHmac, timingSafeEqual } from 'node:crypto'
import { deriveKey } from '@/lib/system/cipher'
import type { Settings } from '@/lib/system/settings'
import { linkUrl } from './issue-link'

const TOKEN = /^op(\d{13})(\d{13})([0-9a-f]{32})$/

const sign = (secretKey: string, times: string) =>
  createHmac('sha256', deriveKey(secretKey, 'operator links')).update(times).digest('hex').slice(0, 32)

/**
 * The link that sets the operator's address and password. It is signed and not stored, so that a command can make
 * one while the running service holds the embedded database.
 */
export function createOperatorLink(settings: Pick<Settings, 'publicUrl' | 'secretKey'>, lifetimeMs: number) {
  const now = Date.now()
  const times = `${now}${now + lifetimeMs}`
  return linkUrl(settings.publicUrl, `op${times}${sign(settings.secretKey, times)}`)
}

/** When the link was made, or null if this is not an operator's token that is still in date. */
export function readOperatorToken(secretKey: string, token: string) {
  const [, issuedAt, expiresAt, signature] = TOKEN.exec(token) ?? []
  if (!signature) return null
  const genuine = timingSafeEqual(Buffer.from(signature), Buffer.from(sign(secretKey, `${issuedAt}${expiresAt}`)))
  return genuine && Number(expiresAt) > Date.now() ? Number(issuedAt) : null
}
