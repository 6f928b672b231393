import { Resolver as DnsClient } from 'node:dns/promises'
import { existsSync, readFileSync } from 'node:fs'
import { isIP } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'

/** Gives every address of a name, or rejects with an error that has a `code`. */
export type Resolver = (hostname: string) => Promise<string[]>

const SYSTEM_HOSTS_FILE =
  process.platform === 'win32' ? `${process.env.SystemRoot}\\System32\\drivers\\etc\\hosts` : '/etc/hosts'
// Some name servers never answer a question about IPv6.
const IPV6_WAIT_MS = 500
const SLOW_MS = 1500

/**
 * Asks the hosts file, then DNS through c-ares. `dns.lookup` would do both, but on libuv's four threads,
 * where a few hanging names stall every other look-up, file read and password hash.
 */
export function createResolver(options: { hostsFile?: string; servers?: string[] } = {}): Resolver {
  return async (hostname) => {
    const listed = findInHostsFile(options.hostsFile ?? SYSTEM_HOSTS_FILE, hostname)
    if (listed.length > 0) return listed
    if (/(^|\.)localhost$/.test(hostname)) return ['127.0.0.1', '::1']

    const askDns = (timeout: number, tries: number) => {
      // A shared client would learn a short timeout from quick answers, and then fail the slow ones.
      const dns = new DnsClient({ timeout, tries })
      if (options.servers) dns.setServers(options.servers)
      return dns
    }
    const found = findInDns(askDns(2000, 2), hostname)
    // Silence and SERVFAIL may come from the partner's name servers or from our resolver. A working resolver always
    // knows the root's servers. It is asked early, since the verdict must come before the attempt times out.
    const suspect = await Promise.race([found.then(() => false, isUnanswered), sleep(SLOW_MS, true, { ref: false })])
    if (!suspect) return found
    const resolverDown = askDns(1000, 2)
      .resolveNs('.')
      .then(() => false, isUnanswered)
    const verdict = resolverDown.then((down) => {
      if (down) throw Object.assign(new Error('The resolver answers no question.'), { code: 'ERESOLVERDOWN' })
      return found
    })
    return Promise.race([found.catch(() => verdict), verdict])
  }
}

const isUnanswered = ({ code }: NodeJS.ErrnoException) => code === 'ETIMEOUT' || code === 'ESERVFAIL'

async function findInDns(dns: DnsClient, hostname: string) {
  const ipv6 = dns.resolve6(hostname).catch(() => [])
  try {
    const ipv4 = await dns.resolve4(hostname)
    return [...ipv4, ...(await Promise.race([ipv6, sleep(IPV6_WAIT_MS, [])]))]
  } catch (error) {
    const found = await ipv6
    if (found.length === 0) throw error
    return found
  }
}

function findInHostsFile(file: string, hostname: string): string[] {
  if (!existsSync(file)) return []
  return readFileSync(file, 'utf8')
    .toLowerCase()
    .split('\n')
    .filter((line) => line.includes(hostname))
    .flatMap((line) => {
      const [address = '', ...names] = line.replace(/#.*/, '').trim().split(/\s+/)
      return isIP(address) && names.includes(hostname) ? [address] : []
    })
}
