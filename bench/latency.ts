import { report, whole } from './figures'
import { measureDelays } from './measure-delays'
import { idsOf, withRig, type Rig } from './start-rig'

// Together these last longer than the delivery timeout, so they meet the moment when 500 hanging requests time out.
const EVENTS = 400
const PAUSE_MS = 50

const measureDelay = (rig: Rig, partnerId: string) => measureDelays(rig, partnerId, PAUSE_MS, (sent) => sent < EVENTS)

export async function benchLatency() {
  for (const database of ['postgres', 'embedded'] as const) {
    await withRig(database, async (rig) => {
      const [healthy] = idsOf(await rig.addPartners(1)) as [string]
      const { p95: idle } = await measureDelay(rig, healthy)
      report(`${database}: publish to arrival, idle: p95 ${idle.toFixed(1)} ms`, 'under 25 ms', idle < 25)

      await rig.publishBatches(idsOf(await rig.addPartners(50, '/hang')), 10_000)
      const { p95: beside, worst } = await measureDelay(rig, healthy)
      report(
        `${database}: the same beside 50 hanging endpoints with 10,000 waiting: p95 ${beside.toFixed(1)} ms, worst ${whole(worst)} ms`,
        `at most ${(2 * idle + 10).toFixed(1)} ms`,
        beside <= 2 * idle + 10,
      )
    })
  }
}
