import { isIP } from 'node:net'
import { domainToUnicode } from 'node:url'
import { GuardError, LookUpFault } from './classify-failure'
import type { Guard } from './guard-connection'
import { isResolverAway } from './own-faults'
import { splitUrl } from './split-url'

export type HostVerdict =
  | { ok: true; addresses: string[] }
  | {
      ok: false
      code: 'url_not_public' | 'url_unresolvable'
      detail: string
      reason?: 'our_resolver'
      errorCode?: string | null
      /** The address that was refused. */
      ip?: string
    }

// The system turns to its second name server after 5 s.
const PATIENCE_MS = 7000

/** Asks the guard about a URL that is being saved, and puts a refusal in words for the partner. */
export async function checkHost(guard: Guard, url: string): Promise<HostVerdict> {
  const { host } = splitUrl(url)
  const name = domainToUnicode(host)
  try {
    return { ok: true, addresses: await guard.addressesOf(host, Date.now() + PATIENCE_MS) }
  } catch (error) {
    if (error instanceof LookUpFault && isResolverAway(error)) {
      const detail = `We could not look up ${name}: our own name server is not answering (${error.code}). The URL may be right, so try again in a few minutes.`
      return { ok: false, code: 'url_unresolvable', detail, reason: 'our_resolver' }
    }
    if (!(error instanceof GuardError)) throw error
    const { ip, errorCode } = error.failure
    if (ip === null) {
      const detail = `We found no address for ${name} (${errorCode ?? 'no answer'}). Check the spelling, and that the name has a public A or AAAA record.`
      return { ok: false, code: 'url_unresolvable', detail, errorCode }
    }
    const subject = isIP(host) ? ip : `${name} points to ${ip}, which`
    const detail = `${subject} is not a public address. Give a URL that the internet can reach, or bring events to a private machine with \`whiteboard listen --forward-to <its URL>\`.`
    return { ok: false, code: 'url_not_public', detail, ip }
  }
}
