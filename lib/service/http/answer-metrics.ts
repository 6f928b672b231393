import { measureBacklog } from '@/lib/webhooks/deliveries/measure-backlog'
import { readLastEventId } from '@/lib/webhooks/event-ids/raise-event-ids'
import { measureBackupAge } from '@/lib/system/backups/read-backup-status'
import { db } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { answerError } from './answer-error'
import type { ApiAnswer } from './exchange'
import { identifyPlatform } from './identify-caller'

const countUnfinishedTasks = async () =>
  (await db().partner.count({ where: { erasedAt: { not: null } } })) +
  (await db().cancellation.count()) +
  (await db().recovery.count())

export async function answerMetrics(headers: Headers): Promise<ApiAnswer> {
  try {
    await identifyPlatform({ header: (name) => headers.get(name) ?? undefined }, 'get')
    const { registry, backlog, oldestDue, failingEndpoints, unfinishedTasks, lastEventId, backupAge } =
      runtime().metrics
    const measured = await measureBacklog()
    backlog.set(measured.pending)
    oldestDue.set(measured.oldestDueSeconds)
    failingEndpoints.set(measured.failingEndpoints)
    unfinishedTasks.set(await countUnfinishedTasks())
    lastEventId.set(await readLastEventId())
    const ageSeconds = await measureBackupAge()
    if (ageSeconds === undefined) backupAge.remove()
    else backupAge.set(ageSeconds)
    return { status: 200, headers: { 'content-type': registry.contentType }, body: await registry.metrics() }
  } catch (error) {
    return answerError(error, 'metrics')
  }
}
