import type pg from 'pg'

// The service's sessions are set up for short queries that walk an index. A command reads and writes whole tables.
const BULK_WORK = `
  SET LOCAL idle_in_transaction_session_timeout = 0; SET LOCAL statement_timeout = 0;
  SET LOCAL enable_seqscan = on; SET LOCAL enable_hashjoin = on; SET LOCAL enable_mergejoin = on`

export async function inLongTransaction<Result>(
  pool: pg.Pool,
  mode: string,
  work: (client: pg.ClientBase) => Promise<Result>,
) {
  const client = await pool.connect()
  try {
    await client.query(`BEGIN ${mode}; ${BULK_WORK}`)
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
