import { randomBytes } from 'node:crypto'
import { mkdir, stat } from 'node:fs/promises'
import { join } from 'node:path'
import ms from 'ms'
import { db } from '../database'
import type { Prisma } from '../generated/client'
import type { Job } from '../job'
import { runtime } from '../runtime'
import { randomToken } from '../tokens'
import { nameBackup, removeDrafts, removeOldBackups } from './backup-files'
import { runBackupCommand } from './run-backup-command'

const EVERY_MS = ms('1d')
const RETRY_MS = ms('15m')
const LEASE_MS = ms('5m')

const fromNow = (waitMs: number) => new Date(Date.now() + waitMs)

/** Of all instances one gets the turn, when it is due or its last holder has died. Returns the series. */
async function takeTurn(lease: string) {
  const [turn] = await db().$queryRaw<{ series: string }[]>`
    INSERT INTO daily_backup (series, due_at, lease) VALUES (${randomBytes(3).toString('hex')}, ${fromNow(LEASE_MS)}, ${lease})
    ON CONFLICT (only_row) DO UPDATE SET due_at = excluded.due_at, lease = excluded.lease
    WHERE daily_backup.due_at NOT BETWEEN ${new Date()} AND ${fromNow(2 * EVERY_MS)}
    RETURNING series`
  return turn?.series
}

/** Old backups are deleted only after a good new one. */
export async function backUpDaily(stopping: AbortSignal) {
  const { settings, log } = runtime()
  if (!settings.backups) return
  const { folder, keep } = settings.backups
  const lease = randomToken(12)
  const series = await takeTurn(lease)
  if (!series) return

  const note = (data: Prisma.DailyBackupUpdateInput) => db().dailyBackup.updateMany({ where: { lease }, data })
  const lost = new AbortController()
  const renew = async () => (await note({ dueAt: fromNow(LEASE_MS) })).count || lost.abort()
  const renewing = setInterval(() => void renew().catch(() => {}), LEASE_MS / 5)
  const takenAt = new Date()
  const file = join(folder, nameBackup(series, takenAt))
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 })
    await removeDrafts(folder, series)
    await runBackupCommand(file, AbortSignal.any([stopping, lost.signal]))
    const { size: bytes } = await stat(file)
    const dueAt = new Date(takenAt.getTime() + EVERY_MS)
    await note({ lease: null, dueAt, takenAt, file, bytes, failedAt: null, failure: null })
    log.info({ file, bytes }, 'backed up')
  } catch (error) {
    if (stopping.aborted) return void (await note({ lease: null, dueAt: takenAt }))
    await note({ lease: null, dueAt: fromNow(RETRY_MS), failedAt: new Date(), failure: (error as Error).message })
    throw error
  } finally {
    clearInterval(renewing)
  }
  await removeOldBackups(folder, series, file, keep)
}

export const dailyBackupJob: Job = { name: 'daily-backup', everyMs: 60_000, run: backUpDaily }
