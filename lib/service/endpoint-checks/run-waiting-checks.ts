import { setTimeout as sleep } from 'node:timers/promises'
import { db } from '@/lib/system/database'
import type { Job } from '@/lib/system/job'
import { runtime } from '@/lib/system/runtime'
import { checkEndpoint } from '@/lib/webhooks/checks/check-endpoint'
import { judgeSignature } from './judge-signature'
import { hasWaitingChecks, leaseNextCheck, releaseChecks } from './lease-checks'

/** An instance starts five checks a second at most. */
const START_EVERY_MS = 200

async function runCheck(endpointId: string, signal: AbortSignal) {
  const endpoint = await db().endpoint.findFirst({ where: { id: endpointId, deletedAt: null } })
  if (!endpoint) return void (await db().endpointCheck.deleteMany({ where: { endpointId } }))
  const { results } = await checkEndpoint(endpoint.partnerId, endpointId)
  // A check that our own stop has cut short says nothing of the endpoint.
  if (signal.aborted) return
  await db().endpointCheck.updateMany({
    where: { endpointId },
    data: {
      verdict: judgeSignature(results),
      results: results.filter(({ passed, code }) => !passed && code !== 'skipped'),
      checkedAt: new Date(),
      leasedUntil: null,
    },
  })
}

/** Works through the waiting checks. One that meets a fault of ours runs again when its lease ends. */
export async function runWaitingChecks(signal: AbortSignal) {
  const running = new Set<string>()
  while (!signal.aborted && (await hasWaitingChecks())) {
    const endpointId = await leaseNextCheck([...running])
    if (endpointId) {
      running.add(endpointId)
      void runCheck(endpointId, signal)
        .catch((error: unknown) => signal.aborted || runtime().log.error({ err: error, endpointId }, 'check failed'))
        .finally(() => running.delete(endpointId))
    }
    await sleep(START_EVERY_MS, undefined, { signal }).catch(() => {})
  }
  // A stop does not wait for slow endpoints: the next start checks them again.
  if (signal.aborted && running.size) await releaseChecks([...running])
}

export const endpointCheckJobs: Job[] = [{ name: 'check-endpoints', everyMs: 1000, run: runWaitingChecks }]
