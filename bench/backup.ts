import assert from 'node:assert/strict'
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { spawnCommand } from '@/e2e/support/service'
import { measureFolder } from '@/lib/system/embedded/copy-running-folder'
import { now, percentile, report, whole } from './figures'
import { idsOf, withRig, type Rig } from './start-rig'

const MEGABYTES = Number(process.env.BACKUP_MEGABYTES ?? 100)
const PAUSE_MS = 20

/** It does not wait for answers, so that a stall counts for every publish that it would meet. */
async function timePublishes(rig: Rig, partnerId: string, until: Promise<unknown>) {
  let done = false
  void until.finally(() => (done = true))
  const calls: Promise<number>[] = []
  for (; !done; await sleep(PAUSE_MS)) {
    const start = now()
    calls.push(rig.publishOne(partnerId).then(() => now() - start))
  }
  const times = await Promise.all(calls)
  return { p95: percentile(times, 0.95), worst: Math.max(...times) }
}

export const benchBackup = () =>
  withRig('embedded', async (rig) => {
    const { env } = rig.service
    const measureTables = async () => (await measureFolder(join(env.DATA_DIR!, 'database/base'))) / 1e6
    const partnerIds = idsOf(await rig.addPartners(20))
    const empty = await measureTables()
    while ((await measureTables()) - empty < MEGABYTES) await rig.measureRate(partnerIds, 5000)

    const idle = await timePublishes(rig, partnerIds[0]!, sleep(5000))
    const file = join(env.DATA_DIR!, 'backup.jsonl.gz')
    const start = now()
    const { exited, output } = spawnCommand(['backup', file], env)
    const { p95, worst } = await timePublishes(rig, partnerIds[0]!, exited)
    assert.equal(await exited, 0, output())
    const seconds = ((now() - start) / 1000).toFixed(1)
    console.log(`      ${MEGABYTES} MB of data became a file of ${whole(statSync(file).size / 1e6)} MB in ${seconds} s`)
    report(
      `embedded: a publish during the backup: p95 ${whole(p95)} ms, worst ${whole(worst)} ms (before it: ${whole(idle.p95)} and ${whole(idle.worst)})`,
      'under 1,000 ms',
      worst < 1000,
    )
  })
