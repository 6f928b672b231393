import { closeSync, mkdirSync, openSync } from 'node:fs'
import { join } from 'node:path'
import { StartupError } from '../startup-error'

function openLockFile(dataDir: string, name: string) {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 })
    return openSync(join(dataDir, name), 'a', 0o600)
  } catch (error) {
    throw new StartupError(`DATA_DIR cannot be used: ${(error as Error).message}.`)
  }
}

/**
 * PGlite takes no lock of its own. This one is the kernel's: it holds while its process is stalled,
 * and is gone the moment that process dies. If it was free, returns the function that lets go of it.
 */
export async function tryLockIn(dataDir: string, name = 'lock') {
  // A native module, which crashes on Alpine, so it is loaded only here. It is pinned: 1.6 crashes Node 20.
  // It is kept from Next's bundler, whose link to it `npm pack` would drop.
  const { tryLock } = await import(/* turbopackIgnore: true */ 'fs-native-extensions')
  const file = openLockFile(dataDir, name)
  if (tryLock(file)) return () => closeSync(file)
  closeSync(file)
}

export async function lockDataDir(dataDir: string) {
  const unlock = await tryLockIn(dataDir)
  if (unlock) return unlock
  throw new StartupError(`DATA_DIR ${dataDir} is in use by another process. Stop that one, or choose another folder.`)
}
