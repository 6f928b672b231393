import { MASK } from '@/lib/contract/limits'
import { fieldProblem } from '@/lib/contract/problem'

/** What an endpoint sends to prove who we are, besides the signature. */
export interface Credentials {
  basic: { user: string; password: string } | null
  headers: Record<string, string>
}

export interface Address extends Credentials {
  /** Without a user and password. */
  url: string
}

export const noCredentials: Credentials = { basic: null, headers: {} }

const basicToken = ({ user, password }: NonNullable<Credentials['basic']>) =>
  Buffer.from(`${user}:${password}`).toString('base64')

export const credentialHeaders = ({ basic, headers }: Credentials): Record<string, string> =>
  basic ? { ...headers, Authorization: `Basic ${basicToken(basic)}` } : headers

export const maskHeaders = (headers: Record<string, string>) =>
  Object.fromEntries(Object.keys(headers).map((name) => [name, MASK]))

export const maskUrl = ({ url, basic }: Pick<Address, 'url' | 'basic'>) =>
  basic ? url.replace('://', `://${MASK}:${MASK}@`) : url

/**
 * Applies a change to an endpoint's address. A masked or omitted value keeps the stored one,
 * but never for another host or port: whoever may edit the URL could otherwise read the credentials.
 */
export function mergeAddress(
  stored: Address | null,
  given: { url: string; basic: Credentials['basic']; headers?: Record<string, string> },
): Address {
  const kept = stored && new URL(stored.url).host === new URL(given.url).host ? stored : noCredentials

  function unmask(field: string, value: string, storedValue: string | undefined) {
    if (value === storedValue || !value.includes(MASK)) return value
    if (value !== MASK)
      throw fieldProblem('invalid_request', field, `has the mask ${MASK} in it: give the new value alone`)
    if (storedValue !== undefined) return storedValue
    const [reason, why] =
      stored && kept !== stored
        ? (['other_host', 'a stored one is kept only for the same host and port'] as const)
        : (['nothing_stored', `${MASK} stands for a stored one, and none is stored under this name`] as const)
    throw fieldProblem('credentials_required', field, `give the real value again, or remove it: ${why}`, reason)
  }
  const storedHeader = (name: string) =>
    Object.entries(kept.headers).find(([other]) => other.toLowerCase() === name.toLowerCase())?.[1]

  const basic = given.basic && {
    user: unmask('url', given.basic.user, kept.basic?.user),
    password: unmask('url', given.basic.password, kept.basic?.password),
  }
  const headers = Object.entries(given.headers ?? maskHeaders(stored?.headers ?? {})).map(
    ([name, value]) => [name, unmask(`headers.${name}`, value, storedHeader(name))] as const,
  )
  const [clash] = headers.find(([name]) => name.toLowerCase() === 'authorization') ?? []
  if (basic && clash) {
    const detail = 'the user and password in the URL already make this header'
    throw fieldProblem('header_invalid', `headers.${clash}`, detail, 'authorization_twice')
  }
  return { url: given.url, basic, headers: Object.fromEntries(headers) }
}
