import { renameSync, writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import type pg from 'pg'
import { KEY_LOCK, keyFits, readKeyCheck } from '@/lib/system/guard-secret-key'
import { inLongTransaction } from '@/lib/system/long-transaction'
import { migrate } from '@/lib/system/migrate'
import type { GivenSettings } from '@/lib/system/settings'
import { StartupError } from '@/lib/system/startup-error'
import { randomToken } from '@/lib/system/tokens'
import { root } from '../package-root'
import { findSecretKey, readKeyFile, secretKeyFile, secretKeyPlace } from './find-secret-key'
import { reencrypt } from './reencrypt'
import { syncFolderOf } from '@/lib/system/sync-folder'
import { withExistingPool } from './with-pool'

function saveKey(file: string, key: string) {
  writeFileSync(file, `${key}\n`, { mode: 0o600, flush: true })
  syncFolderOf(file)
}

/** Every instance begins a transaction at least once a second. */
const WATCH_MS = 2500

const OTHERS_AT_THE_LOCK = `
  SELECT FROM pg_locks WHERE locktype = 'advisory' AND objid = ${KEY_LOCK} AND NOT granted
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`

/** Takes the lock that an instance's transactions share, and sees whether any comes to wait for it. */
async function refuseIfInUse(client: pg.ClientBase) {
  const running = new StartupError('The service is running, and would go on under the old key. Stop every instance.')
  if (!(await client.query('SELECT WHERE pg_try_advisory_xact_lock($1)', [KEY_LOCK])).rowCount) throw running
  for (const until = Date.now() + WATCH_MS; Date.now() < until; await sleep(10)) {
    if ((await client.query(OTHERS_AT_THE_LOCK)).rowCount) throw running
  }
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
      if (given.databaseUrl) await refuseIfInUse(client)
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
