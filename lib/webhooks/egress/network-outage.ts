import type { Outcome } from './outcome'
import { PROXY_UNREACHED } from './own-faults'
import { splitUrl } from './split-url'

/** This many partners, each at a host of its own, so that no partner and no one server can look like an outage. */
const FEWEST_PARTNERS = 3
/** The rule can be wrong, and then attempts must be counted and partners alerted in the end. */
export const LONGEST_OUTAGE_MS = 6 * 3_600_000
const MOST_URLS = 100_000

// With no network, macOS and Windows find no name, and a proxy reaches nobody.
const NO_REPLY = ['ETIMEDOUT', 'EHOSTUNREACH', 'ENETUNREACH', 'ETIMEOUT', 'EAI_AGAIN', 'ENOTFOUND', PROXY_UNREACHED]

export interface Observed {
  url: string
  startedAt: number
  durationMs: number
  outcome: Pick<Outcome, 'ip' | 'statusCode' | 'error' | 'errorCode'>
}

/** A refusal, a reset or a bad certificate is a reply. A timeout has an `ip` only once it has connected. */
const couldNotConnect = ({ ip, error, errorCode }: Observed['outcome']) =>
  error === 'timeout' ? ip === null : NO_REPLY.includes(errorCode ?? '')

/**
 * Packets that are dropped beyond this machine look like a partner's dead server, except that it happens to all at once.
 * Returns a function to be shown every attempt, which says whether it failed through such an outage.
 */
export function createOutageJudge() {
  /** The URLs that have answered, and have not failed to connect since while others answered. */
  const reached = new Set<string>()
  /** Those of them that could not be connected to since the last answer, and a partner for each of their hosts. */
  const lost = new Set<string>()
  const partnerAt = new Map<string, string>()
  let answeredAt = -Infinity
  let outageSince: number | undefined

  function noteAnswer(url: string, now: number) {
    if (lost.size) {
      for (const each of lost) reached.delete(each)
      lost.clear()
      partnerAt.clear()
    }
    if (reached.size >= MOST_URLS) reached.clear()
    reached.add(url)
    answeredAt = now
    outageSince = undefined
  }

  return (partnerId: string, { url, startedAt, durationMs, outcome }: Observed) => {
    const now = startedAt + durationMs
    if (outcome.statusCode !== null) noteAnswer(url, now)
    if (!couldNotConnect(outcome)) return false
    if (startedAt < answeredAt) reached.delete(url)
    if (reached.has(url) && outageSince === undefined) {
      lost.add(url)
      partnerAt.set(splitUrl(url).host, partnerId)
      if (new Set(partnerAt.values()).size >= FEWEST_PARTNERS) outageSince = now
    }
    return outageSince !== undefined && now - outageSince < LONGEST_OUTAGE_MS
  }
}
