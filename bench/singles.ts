import { setTimeout as sleep } from 'node:timers/promises'
import { now, percentile, report, whole } from './figures'
import { idsOf, withRig } from './start-rig'
import type { Sent } from './start-sink'

const PER_SECOND = 1000
const SECONDS = 60

/** Publishes by the clock, whether or not earlier calls have been answered, and watches what has yet to arrive. */
export const benchSingles = () =>
  withRig('postgres', async (rig) => {
    const partners = idsOf(await rig.addPartners(20))
    const calls: Promise<Sent>[] = []
    const backlogs: number[] = []
    const start = now()
    while (calls.length < PER_SECOND * SECONDS) {
      const seconds = (now() - start) / 1000
      while (calls.length < Math.min(seconds, SECONDS) * PER_SECOND) {
        const sentAt = start + (calls.length / PER_SECOND) * 1000
        calls.push(rig.publishOne(partners[calls.length % partners.length]!).then((id) => [id, sentAt]))
      }
      if (seconds > backlogs.length + 1) backlogs.push(calls.length - (await rig.sink.count()))
      await sleep(1)
    }
    const delays = await rig.sink.delaysOf(await Promise.all(calls))
    const [early, late] = [Math.max(...backlogs.slice(10, 20)), Math.max(...backlogs.slice(-10))]
    report(
      `${whole(PER_SECOND)} single publishes a second for ${SECONDS} s: at most ${early} waiting in seconds 10 to 20, ` +
        `${late} in the last ten; p95 to arrival ${whole(percentile(delays, 0.95))} ms`,
      'no growing backlog: under a quarter of a second of events at the end',
      late < PER_SECOND / 4,
    )
  })
