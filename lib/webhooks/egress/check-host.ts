import { isIP } from 'node:net'
import { domainToUnicode } from 'node:url'
import { GuardError } from './classify-failure'
import type { Guard } from './guard-connection'
import { splitUrl } from './split-url'

export type HostVerdict =
  { ok: true; addresses: string[] } | { ok: false; code: 'url_not_public' | 'url_unresolvable'; detail: string }

/** Asks the guard about a URL that is being saved, and puts a refusal in words for the partner. */
export async function checkHost(guard: Guard, url: string): Promise<HostVerdict> {
  const { host } = splitUrl(url)
  try {
    return { ok: true, addresses: await guard.addressesOf(host) }
  } catch (error) {
    if (!(error instanceof GuardError)) throw error
    const { ip, errorCode } = error.failure
    const name = domainToUnicode(host)
    if (ip === null) {
      const detail = `We found no address for ${name} (${errorCode ?? 'no answer'}). Check the spelling, and that the name has a public A or AAAA record.`
      return { ok: false, code: 'url_unresolvable', detail }
    }
    const subject = isIP(host) ? ip : `${name} points to ${ip}, which`
    const detail = `${subject} is not a public address. Give a URL that the internet can reach, or bring events to a private machine with \`whiteboard listen --forward-to <its URL>\`.`
    return { ok: false, code: 'url_not_public', detail }
  }
}
