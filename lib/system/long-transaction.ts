import type pg from 'pg'
import { allowSilence } from './drop-silent-connections'
import { BEGIN, UTC } from './transaction-settings'

// A command or a migration reads and writes whole tables, whatever limits the server's own settings give.
const BULK_WORK = `${UTC}; SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL statement_timeout = 0`

export async function inLongTransaction<Result>(
  pool: pg.Pool,
  mode: string,
  work: (client: pg.ClientBase) => Promise<Result>,
) {
  const client = await pool.connect()
  allowSilence(client)
  try {
    await client.query(`${BEGIN}; SET LOCAL TRANSACTION ${mode}; ${BULK_WORK}`)
    const result = await work(client)
    await client.query('COMMIT')
    client.release()
    return result
  } catch (error) {
    // Dropping the connection rolls back.
    client.release(true)
    throw error
  }
}
