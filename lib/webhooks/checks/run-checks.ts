import { checkNames, type CheckReport } from '@/lib/contract/checks'
import { withOwnHeaders } from '@/lib/webhooks/deliveries/request-headers'
import type { Egress } from '@/lib/webhooks/egress/create-egress'
import { evidenceOf } from '@/lib/webhooks/egress/outcome'
import type { Target } from '@/lib/webhooks/endpoints/read-target'
import { finding } from '@/sdk/node/src/checks/findings'
import type { Reply } from '@/sdk/node/src/checks/judge-reply'
import { runProbes, type ProbeRequest } from '@/sdk/node/src/checks/run-probes'
import { checkConnection } from './check-connection'
import { reportOwnFault } from './report-own-fault'

/** Every check, in order. Those after a failure that makes them pointless are reported as skipped. */
export async function runChecks(egress: Egress, target: Target, timeoutMs: number): Promise<CheckReport> {
  async function send({ headers, body }: ProbeRequest): Promise<Reply> {
    const started = Date.now()
    const outcome = await egress.post({
      url: target.url,
      headers: withOwnHeaders(headers, target.headers),
      body: Buffer.from(body),
      deadline: started + timeoutMs,
      conceal: target.conceal,
    })
    return { ...evidenceOf(target.url, outcome), ms: Date.now() - started }
  }

  const found = await checkConnection(egress, target.url, timeoutMs)
  if (found.every(({ passed }) => passed)) {
    found.push(...(await runProbes(send, target.secrets).catch((error) => [reportOwnFault('valid_event', error)])))
  }
  const results = checkNames.map(
    (name) => found.find((result) => result.name === name) ?? { name, ...finding('skipped', {}) },
  )
  return { passed: results.every(({ passed }) => passed), results }
}
