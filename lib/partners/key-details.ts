import { formatTime } from '@/lib/contract/fields'
import { fieldProblem, Problem } from '@/lib/contract/problem'
import type { Transaction } from '@/lib/system/database'
import type { PlatformKey } from '@/lib/system/generated/client'
import type { Actor } from './record-audit'

/** What a partner's key and a platform key have in common. */
type Key = Omit<PlatformKey, 'hash'>

export const presentKey = (key: Key) => ({
  id: key.id,
  name: key.name,
  ends_with: key.endsWith,
  created_at: formatTime(key.createdAt),
  expires_at: formatTime(key.expiresAt),
  last_used_at: formatTime(key.lastUsedAt),
})

export const presentMaker = ({ makerKind, makerName }: Key) =>
  makerKind ? { kind: makerKind as Actor['kind'], name: makerName } : null

/**
 * Who makes a new key, and until when. One made with a `parent` key counts as its maker's and cannot outlast it.
 * Otherwise a key could outlive its expiry, or its maker's removal, by making another.
 */
export async function originOfKey(tx: Transaction, { kind, name }: Actor, asked?: Date | null, parent?: Key) {
  if (asked && asked <= new Date()) throw fieldProblem('invalid_request', 'expires_at', 'must be in the future')
  const latest = parent?.expiresAt
  if (asked && latest && asked > latest)
    throw fieldProblem('forbidden', 'expires_at', `must not be after ${formatTime(latest)}, when your own key expires`)
  const isPerson = kind === 'member' || kind === 'operator'
  const makerId = isPerson ? (await tx.account.findUnique({ where: { email: name } }))?.id : parent?.makerId
  return { makerKind: kind, makerName: name, makerId, expiresAt: asked ?? latest }
}

export const isExpired = ({ expiresAt }: Key) => expiresAt !== null && expiresAt <= new Date()

/** Only someone who holds the key gets this far, so the cause tells a stranger nothing. */
export function refuseExpired(key: Key) {
  if (isExpired(key))
    throw new Problem('key_expired', `This key expired at ${formatTime(key.expiresAt)}. Make a new one.`)
}

/** For a key that was revoked while its request waited for the lock. */
export function keyRevoked(): never {
  throw new Problem('unauthorized', 'This key has just been revoked.')
}
