import { renameSync, writeFileSync } from 'node:fs'
import type pg from 'pg'
import { KEY_LOCK, keyFits, readKeyCheck } from '@/lib/system/guard-secret-key'
import { migrate } from '@/lib/system/migrate'
import type { GivenSettings } from '@/lib/system/settings'
import { StartupError } from '@/lib/system/startup-error'
import { randomToken } from '@/lib/system/tokens'
import { root } from '../package-root'
import { findSecretKey, readKeyFile, secretKeyFile, secretKeyPlace } from './find-secret-key'
import { inLongTransaction } from './long-transaction'
import { reencrypt } from './reencrypt'
import { syncFolderOf } from './sync-folder'
import { withExistingPool } from './with-pool'

function saveKey(file: string, key: string) {
  writeFileSync(file, `${key}\n`, { mode: 0o600, flush: true })
  syncFolderOf(file)
}

async function refuseIfInUse(client: pg.ClientBase) {
  const { rowCount } = await client.query('SELECT WHERE pg_try_advisory_xact_lock($1)', [KEY_LOCK])
  if (!rowCount)
    throw new StartupError('The service is running, and would go on under the old key. Stop every instance.')
}

/**
 * Both keys are on disk, or with the operator, before the database changes, and that is one commit.
 * So a change that is cut off at any point loses nothing, and running it again finishes it.
 */
export async function changeSecretKey(given: GivenSettings, chosen: string | undefined) {
  const oldKey = findSecretKey(given)
  if (chosen ? chosen.length < 32 || chosen === oldKey : given.secretKey) {
    throw new StartupError('Set NEW_SECRET_KEY to a new key of 32 characters or more, as from `openssl rand -hex 32`.')
  }
  const file = secretKeyFile(given)
  const nextFile = `${file}.next`

  await withExistingPool(given, async (pool) => {
    await migrate(root, pool)
    await inLongTransaction(pool, 'READ WRITE', async (client) => {
      await refuseIfInUse(client)
      const keyCheck = (await readKeyCheck(client)) ?? ''
      const earlierTry = given.secretKey ? chosen : readKeyFile(nextFile)
      if (earlierTry && keyFits(earlierTry, keyCheck)) return
      if (!keyFits(oldKey, keyCheck)) {
        throw new StartupError(`${secretKeyPlace(given)} is not the key that this database was written under.`)
      }
      const newKey = chosen ?? randomToken(48)
      if (!given.secretKey) saveKey(nextFile, newKey)
      await reencrypt(client, oldKey, newKey)
    })
  })

  if (given.secretKey) {
    console.log('Changed. Set SECRET_KEY to the new key on every instance. Keep the old key for earlier backups.')
    return
  }
  const oldFile = `${file}.until-${new Date().toISOString().replaceAll(':', '')}`
  saveKey(oldFile, oldKey)
  renameSync(nextFile, file)
  syncFolderOf(file)
  console.log(`Changed. The new key is in ${file}. The old one, which earlier backups need, is in ${oldFile}.`)
}
