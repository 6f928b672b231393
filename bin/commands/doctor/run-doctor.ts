import { SnapshotRefusal } from '@/lib/system/embedded/snapshot'
import type { GivenSettings } from '@/lib/system/settings'
import { checkProxy } from '@/lib/webhooks/egress/check-proxy'
import { loadSettings } from '../../load-settings'
import { checkClock } from './check-clock'
import { checkDatabase, readDatabase } from './check-database'
import { checkDisks } from './check-disks'
import { checkInngest } from './check-inngest'
import { checkMail } from './check-mail'
import { checkService } from './check-service'
import { checkSettings } from './check-settings'
import { failed, ok, reasonOf, skipped, warning, type Finding } from './finding'

type Check = () => Finding[] | Promise<Finding[]>

async function askProxy({ egressProxy }: GivenSettings) {
  if (!egressProxy) return [skipped('EGRESS_PROXY is not set, so partners are reached directly.')]
  const { ok: works, detail } = await checkProxy(egressProxy)
  return [works ? ok(detail) : failed(detail, 'Start the proxy or correct EGRESS_PROXY. No event goes out until then.')]
}

const explain = (error: unknown) =>
  error instanceof SnapshotRefusal ? warning('It was not checked.', error.message) : failed(reasonOf(error))

function listChecks(given: GivenSettings): Record<string, Check> {
  const database = readDatabase(given)
  // The other checks go on without it.
  const stored = database.catch(() => undefined)
  return {
    settings: () => checkSettings(given),
    service: () => checkService(given),
    database: async () => checkDatabase(given, await database),
    clock: async () => checkClock(await stored),
    disk: () => checkDisks(given),
    mail: () => checkMail(given),
    proxy: () => askProxy(given),
    inngest: async () => checkInngest(given, (await stored)?.fallbacks),
  }
}

function chooseChecks(): Record<string, Check> {
  try {
    return listChecks(loadSettings())
  } catch (error) {
    const fix = 'Correct that in the environment or .env, and run this again for the other checks.'
    return { settings: () => [failed(reasonOf(error), fix)] }
  }
}

/** Changes nothing, so it may run beside the service. Exits with 1 if a check fails. */
export async function runDoctor() {
  const running = Object.entries(chooseChecks()).map(([name, check]) => ({
    name,
    findings: Promise.resolve()
      .then(check)
      .catch((error: unknown) => [explain(error)]),
  }))
  const counts = { ok: 0, skipped: 0, warning: 0, failed: 0 }
  for (const { name, findings } of running) {
    for (const { verdict, text, fix } of await findings) {
      counts[verdict]++
      console.log(`${verdict.padEnd(9)}${name.padEnd(10)}${text}`)
      if (fix) console.log(`${' '.repeat(19)}Fix: ${fix}`)
    }
  }
  console.log(`\nFailures: ${counts.failed}. Warnings: ${counts.warning}.`)
  if (counts.failed) process.exitCode = 1
}
