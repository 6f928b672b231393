import type pg from 'pg'
import { KEY_CHECK } from './check-secret-key'
import { createCipher } from './cipher'
import { StartupError } from './startup-error'

/** Every connection of a running instance shares this advisory lock. A change of the key takes it alone. */
export const KEY_LOCK = 7_210_002

/** The known text under the database's key, or undefined if the service has never started on it. */
export async function readKeyCheck(client: pg.ClientBase) {
  const tables = await client.query(`SELECT 1 WHERE to_regclass('system_values') IS NOT NULL`)
  if (!tables.rowCount) return undefined
  const { rows } = await client.query<{ value: string }>('SELECT value FROM system_values WHERE name = $1', [KEY_CHECK])
  return rows[0]?.value
}

export function keyFits(secretKey: string, keyCheck: string) {
  try {
    return createCipher(secretKey).decrypt(keyCheck) === KEY_CHECK
  } catch {
    return false
  }
}

/** An instance that was cut off while the key was changed must not come back and store secrets under the old one. */
export async function guardSecretKey(client: pg.ClientBase, secretKey: string) {
  await client.query('SELECT pg_advisory_lock_shared($1)', [KEY_LOCK])
  const keyCheck = await readKeyCheck(client)
  if (keyCheck && !keyFits(secretKey, keyCheck)) {
    throw new StartupError('SECRET_KEY is not the key that this database was written under. Set that key.')
  }
}
