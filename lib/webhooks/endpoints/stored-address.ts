import type { Endpoint } from '@/lib/system/generated/client'
import { runtime } from '@/lib/system/runtime'
import { noCredentials, type Address, type Credentials } from './credentials'

export type StoredAddress = Pick<Endpoint, 'url' | 'credentials'>

export const readAddress = ({ url, credentials }: StoredAddress): Address => ({
  url,
  ...(credentials ? (JSON.parse(runtime().cipher.decrypt(credentials)) as Credentials) : noCredentials),
})

export function storeAddress({ url, basic, headers }: Address): StoredAddress {
  const any = basic || Object.keys(headers).length
  return { url, credentials: any ? runtime().cipher.encrypt(JSON.stringify({ basic, headers })) : null }
}
