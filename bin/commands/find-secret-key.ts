import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { keyFiles } from '@/lib/system/complete-settings'
import type { GivenSettings } from '@/lib/system/settings'
import { StartupError } from '@/lib/system/startup-error'

export const secretKeyFile = ({ dataDir }: GivenSettings) => join(dataDir, keyFiles.secretKey)

export const readKeyFile = (file: string) => (existsSync(file) ? readFileSync(file, 'utf8').trim() : undefined)

/** Where the key is, in words for the operator. */
export const secretKeyPlace = (given: GivenSettings) => (given.secretKey ? 'SECRET_KEY' : secretKeyFile(given))

/** The key that a start would use. Unlike a start, this never generates one. */
export function findSecretKey(given: GivenSettings) {
  const key = given.secretKey ?? readKeyFile(secretKeyFile(given))
  if (!key) throw new StartupError(`Set SECRET_KEY to the data's key, or copy its key file to ${secretKeyFile(given)}.`)
  return key
}
