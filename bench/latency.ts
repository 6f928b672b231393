import { setTimeout as sleep } from 'node:timers/promises'
import { now, percentile, report } from './figures'
import { idsOf, withRig, type Rig } from './start-rig'

// Together these last longer than the delivery timeout, so they meet the moment when 500 hanging requests time out.
const EVENTS = 300
const PAUSE_MS = 50

async function measureP95(rig: Rig, partnerId: string) {
  const sent = new Map<number, number>()
  while (sent.size < EVENTS) {
    const start = now()
    sent.set(await rig.publishOne(partnerId), start)
    await sleep(PAUSE_MS)
  }
  const arrivals = await rig.sink.take(EVENTS)
  const delays = [...sent].map(([id, start]) => arrivals.get(id)! - start)
  return percentile(delays, 0.95)
}

export async function benchLatency() {
  for (const database of ['postgres', 'embedded'] as const) {
    await withRig(database, async (rig) => {
      const [healthy] = idsOf(await rig.addPartners(1)) as [string]
      const idle = await measureP95(rig, healthy)
      report(`${database}: publish to arrival, idle: p95 ${idle.toFixed(1)} ms`, 'under 25 ms', idle < 25)

      await rig.publishBatches(idsOf(await rig.addPartners(50, '/hang')), 10_000)
      const beside = await measureP95(rig, healthy)
      report(
        `${database}: the same beside 50 hanging endpoints with 10,000 waiting: p95 ${beside.toFixed(1)} ms`,
        `at most ${(2 * idle + 10).toFixed(1)} ms`,
        beside <= 2 * idle + 10,
      )
    })
  }
}
