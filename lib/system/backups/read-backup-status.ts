import { db } from '../database'
import { runtime } from '../runtime'

/** The last good daily backup of any instance, and the failure since, if there was one. */
export async function readBackupStatus() {
  const row = await db().dailyBackup.findFirst()
  return {
    daily: Boolean(runtime().settings.backups),
    last: row?.takenAt ? { takenAt: row.takenAt, file: row.file!, bytes: Number(row.bytes) } : null,
    failure: row?.failedAt ? { at: row.failedAt, message: row.failure! } : null,
  }
}

/** Infinite until there is one, so that an alert on its age fires then too. Undefined without BACKUP_DIR. */
export async function measureBackupAge() {
  const { daily, last } = await readBackupStatus()
  if (!daily) return undefined
  return last ? (Date.now() - last.takenAt.getTime()) / 1000 : Infinity
}
