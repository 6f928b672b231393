import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { OpenPool } from '../create-pool'
import { StartupError } from '../startup-error'
import { createDatabase } from './create-database'
import { CURRENT_MAJOR, readMajor, recordVersion } from './folder-version'
import { lockDataDir, tryLockIn } from './lock-data-dir'
import { openFolder } from './open-folder'
import { clearSnapshot, takeSnapshot } from './snapshot'
import { finishUpgrade, isUpgradeUnfinished, upgradeFolder } from './upgrade-folder'

export const embeddedFolder = (dataDir: string) => join(dataDir, 'database')

export const hasEmbeddedDatabase = (dataDir: string) =>
  existsSync(embeddedFolder(dataDir)) || isUpgradeUnfinished(embeddedFolder(dataDir))

/** Calls `release` once the database is closed, or has failed to open. */
async function holding(dataDir: string, release: () => unknown, open: () => Promise<OpenPool>): Promise<OpenPool> {
  try {
    const { pool, close } = await open()
    return { pool, close: () => close().finally(release) }
  } catch (error) {
    await release()
    throw new StartupError(`The embedded database in DATA_DIR ${dataDir} does not open: ${(error as Error).message}`)
  }
}

/** Opens the database for writing. It is created if need be, or brought over from an earlier PostgreSQL major. */
export async function startEmbeddedDatabase(root: string, dataDir: string) {
  const folder = embeddedFolder(dataDir)
  return holding(dataDir, await lockDataDir(dataDir), async () => {
    await clearSnapshot(dataDir)
    finishUpgrade(folder)
    if (!existsSync(folder)) await createDatabase(root, folder)
    if (readMajor(folder) < CURRENT_MAJOR) await upgradeFolder(root, folder)
    if (readMajor(folder) === CURRENT_MAJOR) recordVersion(root, folder)
    return openFolder(root, folder)
  })
}

export interface ReadOptions {
  besideService?: boolean
  /** Reads a copy of a stopped one too: opening it would write to its files, and keep a start out meanwhile. */
  untouched?: boolean
}

/** Opens it as it is, for reading. While another process has it, that is a copy of one moment. */
export async function readEmbeddedDatabase(root: string, dataDir: string, options: ReadOptions = {}) {
  const { besideService = true, untouched = false } = options
  const folder = embeddedFolder(dataDir)
  const lock = besideService ? tryLockIn : lockDataDir
  const unlock = untouched && existsSync(folder) ? undefined : await lock(dataDir)
  if (!unlock) {
    const { copy, remove } = await takeSnapshot(dataDir, folder)
    return holding(dataDir, remove, () => openFolder(root, copy, { durable: false }))
  }
  return holding(dataDir, unlock, () => {
    finishUpgrade(folder)
    return openFolder(root, folder)
  })
}
