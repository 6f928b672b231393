import { resolve } from 'node:path'
import type { GivenSettings } from '@/lib/system/settings'
import { readDatabase } from '@/lib/system/archive/read-database'
import { refuseExisting, writeFile } from '@/lib/system/archive/write-file'
import { secretKeyPlace } from './find-secret-key'
import { withSnapshot } from './with-pool'

/** Needs no key and applies no migration, so a new release can back up the data of the one before. */
export async function backUp(given: GivenSettings, file: string) {
  refuseExisting(file)
  const count = await withSnapshot(given, (pool) => readDatabase(pool, (archive) => writeFile(file, archive)))
  console.log(`Wrote ${count} rows to ${resolve(file)}.`)
  console.log(`The secret key is not in it, and a restore needs it. Keep a copy of ${secretKeyPlace(given)} elsewhere.`)
}
