import type pg from 'pg'
import type { ConnectionQueue } from './connection-queue'
import { KEY_GUARD, keyGuard } from './guard-secret-key'
import type { Settings } from './settings'
import { beginStatements } from './transaction-settings'
import { currentWork } from './work'

/**
 * Whether a connection keeps one session, so that a statement can be prepared once. A pooler greets each client with
 * a process id of its own making. The embedded database has one session, which an earlier connection may have used.
 */
async function keepsItsSession(client: pg.PoolClient, embedded: boolean) {
  if (embedded) return client.query('DEALLOCATE ALL').then(() => true)
  const { rows } = await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid')
  return rows[0]!.pid === Reflect.get(client, 'processID')
}

export type Connector = ReturnType<typeof createConnector>

/** Returns the function that takes a connection, once it is the current work's turn. */
export function createConnector(pool: pg.Pool, queue: ConnectionQueue, { databaseUrl, secretKey }: Settings) {
  const checkKey = keyGuard(secretKey)
  const mayPrepare = new WeakMap<pg.PoolClient, boolean>()

  async function takeClient() {
    const client = await pool.connect()
    try {
      if (!mayPrepare.has(client)) mayPrepare.set(client, await keepsItsSession(client, !databaseUrl))
      return client
    } catch (error) {
      client.release(error as Error)
      throw error
    }
  }

  return async (work = currentWork()) => {
    const giveBack = await queue.acquire(work)
    const client = await takeClient().catch((error: unknown) => {
      giveBack()
      throw error
    })
    const { stream } = (client as unknown as pg.Client).connection
    let rows = 0

    /** Statements that are asked for together go in one write, and share a round trip. */
    async function query(config: pg.QueryConfig) {
      if (!stream.writableCorked) {
        stream.cork()
        process.nextTick(() => stream.uncork())
      }
      const result = await client.query(config)
      // Several statements in one text give a list of results.
      rows += result.rows?.length ?? 0
      return result
    }

    return {
      client,
      mayPrepare: mayPrepare.get(client)!,
      query,
      /** Nothing may be committed before this has resolved. */
      async begin(more?: string) {
        const opening = [beginStatements(work.kind, Boolean(databaseUrl)), more, databaseUrl && KEY_GUARD]
        const results = await query({ text: opening.filter(Boolean).join('; ') })
        if (databaseUrl) checkKey((results as unknown as pg.QueryResult[]).at(-1)!)
        return results
      },
      release(broken?: Error) {
        client.release(broken)
        giveBack(rows)
      },
    }
  }
}

type Connection = Awaited<ReturnType<Connector>>

/** Runs `work` in a transaction, whose BEGIN goes with its first statements, and then releases the connection. */
export async function transactOn<Result>(connection: Connection, work: () => Promise<Result>, settings?: string) {
  let broken: Error | undefined
  try {
    // Both are waited for, so that no statement can follow the ROLLBACK.
    const [begun, worked] = await Promise.allSettled([connection.begin(settings), work()])
    if (begun.status === 'rejected') throw begun.reason
    if (worked.status === 'rejected') throw worked.reason
    // PostgreSQL answers the COMMIT of a transaction that has failed with no error.
    if ((await connection.query({ text: 'COMMIT' })).command !== 'COMMIT') throw new Error('It was rolled back.')
    return worked.value
  } catch (error) {
    await connection.query({ text: 'ROLLBACK' }).catch((cause: Error) => (broken = cause))
    throw error
  } finally {
    connection.release(broken)
  }
}
