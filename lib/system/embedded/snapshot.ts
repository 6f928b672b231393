import { existsSync, statSync } from 'node:fs'
import { rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { measureDisk } from '../measure-disk'
import { StartupError } from '../startup-error'
import { copyRunningFolder, measureFolder } from './copy-running-folder'
import { tryLockIn } from './lock-data-dir'

const LOCK = 'snapshot-lock'
const MOST_TRIES = 5
/** The copy must not take the room that the service needs meanwhile. */
const SPARE_BYTES = 128 * 2 ** 20

/** No copy can be made now, which says nothing against the database. */
export class SnapshotRefusal extends StartupError {}

const copyIn = (dataDir: string) => join(dataDir, 'snapshot')
const draftIn = (dataDir: string) => join(dataDir, 'snapshot.partial')

const removeCopies = (dataDir: string) =>
  Promise.all([copyIn(dataDir), draftIn(dataDir)].map((folder) => rm(folder, { recursive: true, force: true })))

/** Removes what a killed backup left. Says whether it could, which it cannot while one is at work. */
export async function clearSnapshot(dataDir: string) {
  const unlock = await tryLockIn(dataDir, LOCK)
  if (unlock) await removeCopies(dataDir).finally(unlock)
  return Boolean(unlock)
}

/** A checkpoint would make the copy begin again, and a large one never end. */
export const isBeingCopied = async (dataDir: string) => existsSync(draftIn(dataDir)) && !(await clearSnapshot(dataDir))

/** What a copy needs, and what it may take. A copy that is there now will have gone by the next, so it counts as free. */
export async function measureRoomForCopy(dataDir: string, folder: string) {
  const neededBytes = (await measureFolder(folder)) + SPARE_BYTES
  let { freeBytes } = await measureDisk(dataDir)
  for (const copy of [draftIn(dataDir), copyIn(dataDir)]) freeBytes += await measureFolder(copy).catch(() => 0)
  return { neededBytes, freeBytes }
}

async function checkRoom(dataDir: string, folder: string) {
  const { neededBytes, freeBytes } = await measureRoomForCopy(dataDir, folder)
  if (freeBytes >= neededBytes) return
  throw new SnapshotRefusal(
    `A copy of the database needs ${Math.ceil(neededBytes / 1e6)} MB in DATA_DIR ${dataDir}, which has ` +
      `${Math.floor(freeBytes / 1e6)} MB free. Make room. With the service stopped, a backup needs no copy.`,
  )
}

/** The service could neither open root's lock nor remove root's copy, and so would not start. */
function refuseRoot(folder: string) {
  // Each start writes this file anew.
  const { uid } = statSync(join(folder, 'postmaster.pid'), { throwIfNoEntry: false }) ?? statSync(folder)
  if (process.geteuid?.() !== 0 || uid === 0) return
  throw new SnapshotRefusal(`${folder} belongs to the user ${uid}. Run this as that user: sudo -u '#${uid}' …`)
}

async function makeCopy(dataDir: string, folder: string) {
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    await removeCopies(dataDir)
    await checkRoom(dataDir, folder)
    if (await copyRunningFolder(folder, draftIn(dataDir))) return rename(draftIn(dataDir), copyIn(dataDir))
  }
  throw new StartupError('The embedded database kept restarting or checkpointing while it was copied. Try again.')
}

/** A copy of the database that another process is running, which waits for nothing of it. One is made at a time. */
export async function takeSnapshot(dataDir: string, folder: string) {
  refuseRoot(folder)
  let unlock: (() => void) | undefined
  while (!(unlock = await tryLockIn(dataDir, LOCK))) await sleep(100)
  const remove = () => removeCopies(dataDir).finally(unlock)
  await makeCopy(dataDir, folder).catch(async (error: unknown) => {
    await remove()
    throw error
  })
  return { copy: copyIn(dataDir), remove }
}
