import { LRUCache } from 'lru-cache'
import type { Endpoint } from '@/lib/system/generated/client'
import { perProcess, runtime } from '@/lib/system/runtime'
import { credentialHeaders } from './credentials'
import { readAddress, type StoredAddress } from './stored-address'
import { valuesToConceal } from './values-to-conceal'

export type StoredTarget = StoredAddress & Pick<Endpoint, 'secret' | 'previousSecret' | 'previousSecretExpiresAt'>

/** All that a request to an endpoint needs, decrypted. */
export interface Target {
  url: string
  headers: Record<string, string>
  /** The current secret is last. */
  secrets: string[]
  conceal: string[]
}

/** When the previous secret stops being used, or null if it has. */
export const overlapEnd = ({ previousSecretExpiresAt: end }: Pick<Endpoint, 'previousSecretExpiresAt'>) =>
  end && end.getTime() > Date.now() ? end : null

/** By their stored form. Decrypting costs about as much as signing and logging an attempt. */
const plainSecrets = perProcess(
  'plain secrets',
  () => new LRUCache<string, string>({ max: 10_000, memoMethod: (stored) => runtime().cipher.decrypt(stored) }),
)

export function readTarget(endpoint: StoredTarget): Target {
  const address = readAddress(endpoint)
  const secrets = [overlapEnd(endpoint) && endpoint.previousSecret, endpoint.secret].flatMap((secret) =>
    secret ? plainSecrets().memo(secret) : [],
  )
  return {
    url: address.url,
    headers: credentialHeaders(address),
    secrets,
    // A framework's debug page prints its settings, the signing secret among them.
    conceal: [...valuesToConceal(address), ...secrets],
  }
}
