import { measureBacklog } from '@/lib/webhooks/deliveries/measure-backlog'
import { readLastEventId } from '@/lib/webhooks/event-ids/raise-event-ids'
import { measureBackupAge } from '@/lib/system/backups/read-backup-status'
import { db } from '@/lib/system/database'
import { measureRoomForCopy } from '@/lib/system/embedded/snapshot'
import { embeddedFolder } from '@/lib/system/embedded/start-embedded-database'
import { measureDisk } from '@/lib/system/measure-disk'
import { runtime } from '@/lib/system/runtime'
import { answerError } from './answer-error'
import { answerHealth } from './answer-health'
import type { ApiAnswer } from './exchange'
import { identifyPlatform } from './identify-caller'

const countUnfinishedTasks = async () =>
  (await db().partner.count({ where: { erasedAt: { not: null } } })) +
  (await db().cancellation.count()) +
  (await db().recovery.count())

const countActiveEndpoints = () =>
  db().endpoint.count({ where: { deletedAt: null, lastDeliveredAt: { gt: new Date(Date.now() - 3_600_000) } } })

async function measureInstance() {
  const { metrics, settings } = runtime()
  metrics.healthy.set((await answerHealth()).status === 200 ? 1 : 0)
  if (settings.databaseUrl) return
  metrics.diskUsed.set((await measureDisk(settings.dataDir)).usedRatio)
  const { neededBytes, freeBytes } = await measureRoomForCopy(settings.dataDir, embeddedFolder(settings.dataDir))
  metrics.backupRoom.set(neededBytes / freeBytes)
}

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
    runtime().metrics.activeEndpoints.set(await countActiveEndpoints())
    await measureInstance()
    return { status: 200, headers: { 'content-type': registry.contentType }, body: await registry.metrics() }
  } catch (error) {
    return answerError(error, 'metrics')
  }
}
