import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { keyFiles, readKey } from '@/lib/system/complete-settings'
import { isOnThisHost } from '@/lib/system/is-on-this-host'
import type { GivenSettings } from '@/lib/system/settings'
import { readAuthorities } from '@/lib/webhooks/egress/read-authorities'
import { failed, ok, reasonOf, warning, type Finding } from './finding'

const OLDEST_MAINTAINED_NODE = 22

function* checkKeyFiles(given: GivenSettings) {
  for (const key of ['platformApiKey', 'secretKey'] as const) {
    const file = join(given.dataDir, keyFiles[key])
    try {
      if (!given[key] && existsSync(file)) readKey(file)
    } catch (error) {
      yield failed(`${reasonOf(error)}.`, "Run this as the service's user, or put back your copy of that key.")
    }
  }
}

function* checkAuthorities({ egressCaFile }: GivenSettings) {
  const extra = process.env.NODE_EXTRA_CA_CERTS
  if (extra && !existsSync(extra))
    yield failed(`NODE_EXTRA_CA_CERTS is ${extra}, which is missing.`, 'Correct the path.')
  try {
    if (egressCaFile) readAuthorities(egressCaFile)
  } catch (error) {
    yield failed(reasonOf(error))
  }
}

function* checkAddress({ host, publicUrl }: GivenSettings) {
  const fix = 'Put a reverse proxy with TLS in front of the service, and set PUBLIC_URL to its https:// address.'
  if (!publicUrl) {
    if (!isOnThisHost({ hostname: host })) yield warning(`HOST is ${host}, and PUBLIC_URL is not set for links.`, fix)
  } else if (publicUrl.startsWith('http:') && !isOnThisHost(new URL(publicUrl))) {
    yield warning('PUBLIC_URL is plain HTTP, so keys and passwords travel in clear.', fix)
  }
}

/** What parsing them does not show. */
export function checkSettings(given: GivenSettings): Finding[] {
  const { node } = process.versions
  const faults = [...checkKeyFiles(given), ...checkAuthorities(given)]
  return [
    ...(faults.length ? faults : [ok('They are valid.')]),
    ...checkAddress(given),
    ...(parseInt(node) < OLDEST_MAINTAINED_NODE
      ? [warning(`Node ${node} gets no security fixes.`, 'Install Node 24.')]
      : []),
  ]
}
