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

/** The texts to hide wherever a partner's server echoes them. */
export function valuesToConceal({ basic, headers }: Credentials) {
  // A server that echoes "Bearer abc" may well echo "abc" alone.
  const values = Object.values(headers).flatMap((value) => [value, value.replace(/^(bearer|basic|token) +/i, '')])
  if (basic) values.push(basicToken(basic), basic.user, basic.password)
  return [...new Set(values)].filter(Boolean)
}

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
    if (value !== MASK) return value
    if (storedValue !== undefined) return storedValue
    const advice = 'give the real value again, or remove it: a stored one is kept only for the same host and port'
    throw fieldProblem('credentials_required', field, advice)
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
    throw fieldProblem(
      'header_invalid',
      `headers.${clash}`,
      'the user and password in the URL already make this header',
    )
  }
  return { url: given.url, basic, headers: Object.fromEntries(headers) }
}
