import { LRUCache } from 'lru-cache'
import type { Endpoint } from '@/lib/system/generated/client'
import { perProcess, runtime } from '@/lib/system/runtime'
import { credentialHeaders } from './credentials'
import { readAddress, type StoredAddress } from './stored-address'
import { valuesToConceal } from './values-to-conceal'

export type StoredTarget = StoredAddress & Pick<Endpoint, 'secret' | 'previousSecret' | 'previousSecretExpiresAt'>

/** The columns of `endpoints` that a claim needs: a `StoredTarget`, whose it is, and its slots. */
export const TARGET_COLUMNS = `id, partner_id AS "partnerId", max_in_flight AS "maxInFlight", url, credentials, secret,
  previous_secret AS "previousSecret", previous_secret_expires_at AS "previousSecretExpiresAt"`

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

function decryptTarget(endpoint: StoredAddress, storedSecrets: (string | null)[]): Target {
  const address = readAddress(endpoint)
  const secrets = storedSecrets.flatMap((secret) => (secret ? runtime().cipher.decrypt(secret) : []))
  return {
    url: address.url,
    headers: credentialHeaders(address),
    secrets,
    // A framework's debug page prints its settings, the signing secret among them.
    conceal: [...valuesToConceal(address), ...secrets],
  }
}

/** By all that they are made from. Making one costs more than signing and logging an attempt. */
const targets = perProcess(
  'targets',
  () => new LRUCache<string, Target>({ max: 10_000, maxSize: 2 ** 23, sizeCalculation: (_target, key) => key.length }),
)

export function readTarget(endpoint: StoredTarget): Target {
  const previous = overlapEnd(endpoint) && endpoint.previousSecret
  const key = `${endpoint.secret} ${previous} ${endpoint.credentials} ${endpoint.url}`
  let target = targets().get(key)
  if (!target) targets().set(key, (target = decryptTarget(endpoint, [previous, endpoint.secret])))
  return target
}
