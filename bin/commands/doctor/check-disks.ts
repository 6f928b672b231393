import { accessSync, constants, existsSync, statSync } from 'node:fs'
import { dirname } from 'node:path'
import { measureRoomForCopy } from '@/lib/system/embedded/snapshot'
import { embeddedFolder } from '@/lib/system/embedded/start-embedded-database'
import { measureDisk } from '@/lib/system/measure-disk'
import type { GivenSettings } from '@/lib/system/settings'
import { failed, ok, skipped, warning, type Finding } from './finding'

/** A few segments of the write-ahead log. */
const LEAST_FREE_BYTES = 64e6
const FULLEST = 0.8

const nearestExisting = (path: string): string => (existsSync(path) ? path : nearestExisting(dirname(path)))

function mayWriteIn(folder: string) {
  try {
    accessSync(folder, constants.W_OK | constants.X_OK)
    return statSync(folder).isDirectory()
  } catch {
    return false
  }
}

async function checkFolder(name: string, folder: string, toFree: string) {
  // The service makes whatever part of the path is missing.
  const existing = nearestExisting(folder)
  if (!mayWriteIn(existing)) {
    const fix = `Run this as the service's user, give that user the folder, or set another ${name}.`
    return failed(`${name} is ${folder}, and ${existing} is not a folder that this user may write in.`, fix)
  }
  const { freeBytes, usedRatio } = await measureDisk(existing)
  const text = `The disk of ${name} is ${Math.round(usedRatio * 100)}% full, with ${(freeBytes / 1e9).toFixed(1)} GB free.`
  const fix = `Add room, or ${toFree}.`
  if (freeBytes < LEAST_FREE_BYTES) return failed(text, fix)
  return usedRatio > FULLEST ? warning(text, fix) : ok(text)
}

/** A large database runs out of this room when its disk is only half full. */
async function checkRoomForBackup(dataDir: string) {
  if (!existsSync(embeddedFolder(dataDir))) return []
  const { neededBytes, freeBytes } = await measureRoomForCopy(dataDir, embeddedFolder(dataDir))
  if (neededBytes <= FULLEST * freeBytes) return []
  const [needed, free] = [neededBytes, freeBytes].map((bytes) => Math.round(bytes / 1e6))
  const text = `A backup beside the running service needs ${needed} MB in DATA_DIR, which has ${free} MB free.`
  return [warning(text, 'Add room, or shorten RETENTION.')]
}

export async function checkDisks({ dataDir, databaseUrl, secretKey, platformApiKey, backups }: GivenSettings) {
  const findings: Finding[] = []
  const makesKeys = !(secretKey && platformApiKey) && !existsSync(dataDir)
  if (!databaseUrl || makesKeys) findings.push(await checkFolder('DATA_DIR', dataDir, 'shorten RETENTION'))
  if (!databaseUrl) findings.push(...(await checkRoomForBackup(dataDir)))
  if (backups) findings.push(await checkFolder('BACKUP_DIR', backups.folder, 'lower BACKUP_KEEP'))
  if (databaseUrl) findings.push(skipped("The database server's own disk cannot be seen from here."))
  return findings
}
