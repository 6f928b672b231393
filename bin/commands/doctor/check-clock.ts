import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import type { Stored } from './check-database'
import { failed, ok, skipped, warning, type Finding } from './finding'

/** Instances that differ by 3 s take each other's heartbeat for an outage. */
const MOST_SKEW_MS = 2000
const FIX = 'Run a time service on each machine, such as chrony, or `timedatectl set-ntp true`.'

const inSeconds = (ms: number) => `${Math.round(Math.abs(ms) / 1000)} s`

/** Empty where there is no systemd to ask, as in a container. */
const askSystemd = () =>
  promisify(execFile)('timedatectl', ['show', '--property=NTPSynchronized', '--value'], { timeout: 5000 }).then(
    ({ stdout }) => stdout.trim(),
    () => '',
  )

function* compareWithDatabase({ aheadMs, heartbeatAt }: Stored) {
  const behindMs = heartbeatAt ? heartbeatAt.getTime() - Date.now() : 0
  if (aheadMs !== undefined && Math.abs(aheadMs) > MOST_SKEW_MS) {
    yield failed(`It is ${inSeconds(aheadMs)} ${aheadMs > 0 ? 'behind' : 'ahead of'} the database server's.`, FIX)
  } else if (behindMs > MOST_SKEW_MS) {
    yield failed(`It is ${inSeconds(behindMs)} behind the last time that an instance recorded.`, FIX)
  } else if (aheadMs !== undefined) yield ok("It agrees with the database server's.")
}

/** Receivers refuse a signature whose time is five minutes off. No time server is called from here. */
export async function checkClock(stored: Stored | undefined): Promise<Finding[]> {
  const findings = stored ? [...compareWithDatabase(stored)] : []
  const synchronized = await askSystemd()
  if (synchronized) findings.push(synchronized === 'yes' ? ok('NTP keeps it.') : warning('NTP does not keep it.', FIX))
  return findings.length
    ? findings
    : [skipped(`There is nothing to compare it with. It says ${new Date().toISOString()}.`)]
}
