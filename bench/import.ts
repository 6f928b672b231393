import { randomUUID } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { spawnCommand } from '@/e2e/support/service'
import { now, percentile, report, whole } from './figures'
import { withRig, type Rig } from './start-rig'

const PARTNERS = 10_000

/** Publishes for one partner, one call after another, and gives how long each took. */
async function timePublishes(rig: Rig, partnerId: string, until: Promise<unknown>) {
  let isOver = false
  void until.then(() => (isOver = true))
  const times: number[] = []
  while (!isOver) {
    const start = now()
    await rig.publishOne(partnerId)
    times.push(now() - start)
    await sleep(50)
  }
  return times
}

/** The whole command, dry run included, for partners with a key, an endpoint and a balance each. */
export async function benchImport() {
  for (const database of ['postgres', 'embedded'] as const) {
    await withRig(database, async (rig) => {
      const { env, url, platform } = rig.service
      const file = join(env.DATA_DIR!, 'schools.csv')
      const row = (at: number) =>
        `s${at},Школа ${at},Europe/Moscow,36000,${randomUUID()},https://s${at}.localhost/,${randomUUID()}`
      const rows = Array.from({ length: PARTNERS }, (_, at) => row(at))
      writeFileSync(file, ['id,name,time_zone,balance_seconds,api_key,url,secret', ...rows].join('\n'))
      const [neighbour] = await rig.addPartners(1)
      const idle = await timePublishes(rig, neighbour!.id, sleep(3000))

      const start = now()
      const command = spawnCommand(['import', file, '--url', url, '--paused'], env)
      const busy = await timePublishes(rig, neighbour!.id, command.exited)
      const seconds = (now() - start) / 1000
      if ((await platform.get('/platform/overview')).partners !== PARTNERS + 1) throw new Error(command.output())

      report(`${database}: ${whole(PARTNERS)} partners imported in ${seconds.toFixed(1)} s`, 'under 60 s', seconds < 60)
      const [before, during] = [percentile(idle, 0.95), percentile(busy, 0.95)]
      report(
        `${database}: another partner's publish meanwhile: p95 ${whole(during)} ms, ${whole(before)} ms when idle; ` +
          `slowest ${whole(Math.max(...busy))} ms`,
        'within 5 times the idle time',
        during <= 5 * before,
      )
    })
  }
}
