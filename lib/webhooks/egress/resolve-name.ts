import { LRUCache } from 'lru-cache'
import { nameServerAnswers } from './ask-name-server'
import { lookUpError } from './look-up-process'
import type { NetworkError } from './own-faults'
import type { LookUp } from './queue-look-ups'
import { LATE, within } from './within'

/** Gives every address of a name, or rejects with an error that has a `code`. `deadline` is by `Date.now()`. */
export type Resolver = (hostname: string, deadline: number) => Promise<string[]>

// The system does not tell a record's TTL, and hardly any is shorter.
const REMEMBERED_MS = 5000
const IPV6_WAIT_MS = 500
const SLOW_MS = 1000
// Any working resolver knows it.
const CONTROL_NAME = 'a.root-servers.net.'
const CONTROL_MS = 3000
const CONTROL_SHARED_MS = 1000
// Whose fault it is must be known before the attempt times out.
const VERDICT_LEAD_MS = 50

const isUnanswered = ({ code }: NetworkError) => code === 'EAI_AGAIN' || code === 'EAI_FAIL' || code === 'ETIMEOUT'

/** Resolves names as the operating system does, and tells our resolver's outage (ERESOLVERDOWN) from a name's fault. */
export function createResolver(lookUp: LookUp, askDirectly = nameServerAnswers): Resolver {
  const known = new LRUCache<string, string[]>({ max: 10_000, ttl: REMEMBERED_MS })
  const asked = new Map<string, Promise<string[]>>()
  let control = { askedAt: -Infinity, answered: Promise.resolve(false) }

  async function find(name: string) {
    try {
      const both = lookUp(name, 0)
      let found = await within(IPV6_WAIT_MS, both)
      // Some name servers never answer a question about IPv6, and the system waits for both answers.
      if (found === LATE) found = await Promise.race([both, lookUp(name, 4).catch(() => both)])
      known.set(name, found)
      return found
    } finally {
      asked.delete(name)
    }
  }

  /** The system hides why a look-up failed, and c-ares may ask a wrong server on Windows. So either one's word will do. */
  function resolverAnswers() {
    if (performance.now() - control.askedAt > CONTROL_SHARED_MS) {
      const directly = askDirectly(CONTROL_NAME).then((answers) => answers || Promise.reject(new Error('No answer.')))
      const answered = within(CONTROL_MS, Promise.any([directly, lookUp(CONTROL_NAME, 4)])).then(
        (reply) => reply !== LATE,
        () => false,
      )
      control = { askedAt: performance.now(), answered }
    }
    return control.answered
  }

  return async (name, deadline) => {
    // RFC 6761 reserves these for loopback, and not every system knows it.
    if (/(^|\.)localhost\.?$/.test(name)) return ['127.0.0.1', '::1']
    const remembered = known.get(name)
    if (remembered) return remembered
    if (!asked.has(name)) asked.set(name, find(name))

    const left = () => deadline - VERDICT_LEAD_MS - Date.now()
    let working: Promise<boolean> | undefined
    const slow = setTimeout(() => (working = resolverAnswers()), Math.min(SLOW_MS, left() / 4))
    try {
      const found = await within(left(), asked.get(name)!)
      if (found === LATE) throw lookUpError('ETIMEOUT')
      return found
    } catch (error) {
      const unknown = (error as NetworkError).code === 'ENOTFOUND'
      if (!unknown && !isUnanswered(error as NetworkError)) throw error
      // A source after `dns` in nsswitch.conf turns even an outage into "not found".
      const judge = async () => (unknown && (await askDirectly(name))) || (working ?? resolverAnswers())
      const isNamesFault = (await within(left(), judge())) === true
      throw isNamesFault ? error : lookUpError('ERESOLVERDOWN', error)
    } finally {
      clearTimeout(slow)
    }
  }
}
