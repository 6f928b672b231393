import { closeSync, mkdirSync, openSync } from 'node:fs'
import { join } from 'node:path'
import { StartupError } from '../startup-error'

// A native module, kept from Next's bundler, whose link to it `npm pack` would drop. It is pinned: 1.6 crashes Node 20.
const { tryLock } = await import(/* turbopackIgnore: true */ 'fs-native-extensions')

function openLockFile(dataDir: string) {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 })
    return openSync(join(dataDir, 'lock'), 'a', 0o600)
  } catch (error) {
    throw new StartupError(`DATA_DIR cannot be used: ${(error as Error).message}.`)
  }
}

/**
 * PGlite takes no lock of its own. This one is the kernel's: it holds while its process is stalled,
 * and is gone the moment that process dies. Returns the function that lets go of it.
 */
export function lockDataDir(dataDir: string) {
  const file = openLockFile(dataDir)
  if (tryLock(file)) return () => closeSync(file)
  closeSync(file)
  throw new StartupError(`DATA_DIR ${dataDir} is in use by another process. Stop that one, or choose another folder.`)
}
