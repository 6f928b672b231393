import { Agent } from 'node:https'
import { testAuthority } from '@/e2e/support/certificates'
import { median, now, report, whole } from './figures'
import { postSigned } from './post-signed'
import { eventFor, idsOf, withRig } from './start-rig'
import type { Sink } from './start-sink'

const EVENTS = 20_000
const OPEN = 100
const AIMS = { postgres: 0.8, embedded: 0.55 }

/** The most that this machine can do: the same requests, signed and sent, with nothing accepted or stored. */
export async function measureBareLoop(sink: Sink, agent: Agent) {
  let next = 0
  const post = (id: number) => postSigned(`${sink.url}/hook`, agent, { id, ...eventFor('school-00000000', id) })
  const start = now()
  await Promise.all(
    Array.from({ length: OPEN }, async () => {
      while (next < EVENTS) await post(next++)
    }),
  )
  const rate = (EVENTS / (now() - start)) * 1000
  await sink.take(EVENTS)
  return rate
}

export async function benchThroughput() {
  for (const database of ['postgres', 'embedded'] as const) {
    await withRig(database, async (rig) => {
      const partners = idsOf(await rig.addPartners(20))
      const agent = new Agent({ keepAlive: true, ca: (await testAuthority()).caPem })
      const round = async () => ({
        loop: await measureBareLoop(rig.sink, agent),
        service: await rig.measureRate(partners, EVENTS),
      })
      // The first round warms both sides, and is not counted.
      await round()
      const rounds = [await round(), await round(), await round()]
      agent.destroy()
      const ratio = median(rounds.map(({ service, loop }) => service / loop))
      const rates = (side: 'service' | 'loop') => rounds.map((one) => whole(one[side])).join(', ')
      report(
        `${database}: ${ratio.toFixed(2)} of the bare loop; events a second: ${rates('service')}; loop: ${rates('loop')}`,
        String(AIMS[database]),
        ratio >= AIMS[database],
      )
    })
  }
}
