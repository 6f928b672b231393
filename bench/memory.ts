import { setTimeout as sleep } from 'node:timers/promises'
import { report, residentMb, whole } from './figures'
import { idsOf, withRig } from './start-rig'

const DRAINED = 50_000

/** The service's peak memory while a backlog builds up behind paused endpoints, and while part of it drains. */
export async function benchMemory() {
  for (const database of ['postgres', 'embedded'] as const) {
    await withRig(database, async (rig) => {
      const partners = await rig.addPartners(20)
      const pause = (paused: boolean) =>
        Promise.all(partners.map(({ api, endpointId }) => api.patch(`/endpoints/${endpointId}`, { paused })))
      let published = 0

      async function peakAt(backlog: number) {
        let peak = 0
        const watch = setInterval(() => (peak = Math.max(peak, residentMb(rig.service.child.pid!))), 500)
        await pause(true)
        const missing = backlog - (published - (await rig.sink.count()))
        await rig.publishBatches(idsOf(partners), missing)
        published += missing
        const goal = (await rig.sink.count()) + DRAINED
        await pause(false)
        while ((await rig.sink.count()) < goal) await sleep(100)
        clearInterval(watch)
        return peak
      }

      const [small, large] = [await peakAt(100_000), await peakAt(1_000_000)]
      report(
        `${database}: ${whole(small)} MB with a backlog of 100,000, ${whole(large)} MB with 1,000,000`,
        'within 1.2 times, and under 600 MB',
        large <= 1.2 * small && large < 600,
      )
    })
  }
}
