import { fork } from 'node:child_process'
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { Agent } from 'node:https'
import { join } from 'node:path'
import { createSecureContext } from 'node:tls'
import { issueAuthority } from '@/bin/demo/issue-certificates'
import { waitFor } from '@/e2e/support/wait'
import { median, now, report, whole } from './figures'
import type { Question, Tally } from './hosts-process'
import { inParallel } from './in-parallel'
import { measureDelays } from './measure-delays'
import { postSigned } from './post-signed'
import { eventFor, idsOf, withRig, type Rig } from './start-rig'

const HOSTS = Number(process.env.BENCH_HOSTS ?? 2000)
const EVENTS = 2 * HOSTS
const OPEN = 100
const PAUSE_MS = 50
const AIM = 0.7

async function startHosts() {
  const authority = await issueAuthority('Benchmark CA')
  const child = fork(join(import.meta.dirname, 'hosts-process.ts'))
  async function ask<Answer>(question: Question) {
    child.send(question)
    return (await once(child, 'message'))[0] as Answer
  }
  return {
    ca: authority.cert,
    urls: await ask<string[]>({ authority, hosts: HOSTS }),
    /** Events a second until the last arrival, and the share of connections that resumed a session. */
    async measure(send: () => Promise<unknown>) {
      const start = now()
      await send()
      await waitFor('the arrivals', async () => (await ask<Tally>('count')).arrived >= EVENTS, 900_000)
      const { arrived, resumed, lastAt } = await ask<Tally>('take')
      return { rate: (arrived / (lastAt - start)) * 1000, resumed: resumed / arrived }
    },
    stop: () => child.disconnect(),
  }
}

async function compare(rig: Rig, hosts: Awaited<ReturnType<typeof startHosts>>) {
  const caFile = join(rig.service.env.DATA_DIR!, 'hosts-ca.pem')
  writeFileSync(caFile, hosts.ca)
  await rig.restart({ EGRESS_CA_CERTS: caFile })
  const partners: string[] = []
  await inParallel(HOSTS, async (index) => {
    const partner = await rig.service.addPartner()
    await partner.api.put('/webhook', { url: hosts.urls[index] })
    partners[index] = partner.id
  })
  const [healthy] = idsOf(await rig.addPartners(1)) as [string]

  // As the service does, the loop has one TLS context and resumes each host's session.
  const agent = new Agent({
    keepAlive: true,
    secureContext: createSecureContext({ ca: hosts.ca }),
    maxCachedSessions: HOSTS,
  })
  const loop = () =>
    inParallel(
      EVENTS,
      (id) => postSigned(hosts.urls[id % HOSTS]!, agent, { id, ...eventFor('school-00000000', id) }),
      OPEN,
    )
  const service = () => hosts.measure(() => rig.publishBatches(partners, EVENTS))
  const round = async () => ({ loop: await hosts.measure(loop), service: await service() })

  const first = await round()
  const rounds = [await round(), await round(), await round()]
  const sideOf = (side: 'service' | 'loop', of: typeof rounds) =>
    `${of.map((one) => whole(one[side].rate)).join(', ')} (${whole(100 * of[0]![side].resumed)}% resumed)`
  const describe = (of: typeof rounds) => `events a second: ${sideOf('service', of)}; loop: ${sideOf('loop', of)}`
  console.log(`      first contact, with neither side warm: ${describe([first])}`)
  const ratio = median(rounds.map(({ service, loop }) => service.rate / loop.rate))
  report(
    `${whole(HOSTS)} hosts that close each connection: ${ratio.toFixed(2)} of the bare loop; ${describe(rounds)}`,
    String(AIM),
    ratio >= AIM,
  )

  const { p95: idle } = await measureDelays(rig, healthy, PAUSE_MS, (sent) => sent < 200)
  let busy = true
  const flood = inParallel(3, service, 1).finally(() => (busy = false))
  const { p95, worst } = await measureDelays(rig, healthy, PAUSE_MS, () => busy)
  await flood
  report(
    `a healthy partner beside them: p95 ${p95.toFixed(1)} ms, worst ${whole(worst)} ms; idle ${idle.toFixed(1)} ms`,
    `at most ${(5 * idle).toFixed(1)} ms`,
    p95 <= 5 * idle,
  )
}

export async function benchHosts() {
  const hosts = await startHosts()
  await withRig('postgres', (rig) => compare(rig, hosts)).finally(hosts.stop)
}
