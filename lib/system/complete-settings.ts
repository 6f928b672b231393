import { existsSync, linkSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { localUrl, type GivenSettings, type Settings } from './settings'
import { StartupError } from './startup-error'
import { randomToken } from './tokens'

export const keyFiles = { platformApiKey: 'platform-api-key', secretKey: 'secret-key' } as const

export function readKey(file: string) {
  const key = readFileSync(file, 'utf8').trim()
  if (key.length < 32) throw new Error(`${file} holds fewer than 32 characters`)
  return key
}

function readOrGenerateKey(dataDir: string, name: string) {
  const file = join(dataDir, name)
  const draft = `${file}.${randomToken(8)}`
  try {
    if (!existsSync(file)) {
      mkdirSync(dataDir, { recursive: true, mode: 0o700 })
      writeFileSync(draft, `${randomToken(48)}\n`, { mode: 0o600, flush: true })
      // A link appears whole or not at all, and never replaces the key of an instance that started first.
      try {
        linkSync(draft, file)
      } catch (error) {
        if (!existsSync(file)) throw error
      } finally {
        rmSync(draft)
      }
    }
    return readKey(file)
  } catch (error) {
    throw new StartupError(`DATA_DIR cannot be used: ${(error as Error).message}.`)
  }
}

/** Fills in what the operator left unset, generating keys in DATA_DIR the first time. */
export const completeSettings = (given: GivenSettings): Settings => ({
  ...given,
  publicUrl: given.publicUrl ?? localUrl(given.host, given.port),
  platformApiKey: given.platformApiKey ?? readOrGenerateKey(given.dataDir, keyFiles.platformApiKey),
  secretKey: given.secretKey ?? readOrGenerateKey(given.dataDir, keyFiles.secretKey),
})
