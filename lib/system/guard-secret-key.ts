import type pg from 'pg'
import { createCipher } from './cipher'
import { StartupError } from './startup-error'

/** The system value that holds a known text, encrypted. */
export const KEY_CHECK = 'key_check'

/** Every transaction of a running instance shares this advisory lock. A change of the key takes it alone. */
export const KEY_LOCK = 7_210_002

const READ_KEY_CHECK = `SELECT value FROM system_values WHERE name = '${KEY_CHECK}'`

/** Begins each transaction on a server. As a later statement than the lock, the read sees a change that it waited for. */
export const KEY_GUARD = `SELECT pg_advisory_xact_lock_shared(${KEY_LOCK}); ${READ_KEY_CHECK}`

/** The known text under the database's key, or undefined if the service has never started on it. */
export async function readKeyCheck(client: pg.ClientBase) {
  const tables = await client.query(`SELECT 1 WHERE to_regclass('system_values') IS NOT NULL`)
  if (!tables.rowCount) return undefined
  return (await client.query<{ value: string }>(READ_KEY_CHECK)).rows[0]?.value
}

export function keyFits(secretKey: string, keyCheck: string) {
  try {
    return createCipher(secretKey).decrypt(keyCheck) === KEY_CHECK
  } catch {
    return false
  }
}

/**
 * Returns the judge of what `KEY_GUARD` reads. An instance that was cut off while the key was changed must not come
 * back and store secrets under the old one.
 */
export function keyGuard(secretKey: string) {
  let fitting: string | undefined
  return ({ rows }: pg.QueryResult<{ value: string }>) => {
    const value = rows[0]?.value ?? ''
    if (value !== fitting && !keyFits(secretKey, value)) {
      throw new StartupError('SECRET_KEY is not the key that this database was written under. Set that key.')
    }
    fitting = value
  }
}

/** Under another key every delivery would fail, so that must stop the start. A new database takes this one. */
export async function checkSecretKey(pool: pg.Pool, secretKey: string) {
  const known = createCipher(secretKey).encrypt(KEY_CHECK)
  await pool.query('INSERT INTO system_values VALUES ($1, $2) ON CONFLICT DO NOTHING', [KEY_CHECK, known])
  keyGuard(secretKey)(await pool.query(READ_KEY_CHECK))
}
