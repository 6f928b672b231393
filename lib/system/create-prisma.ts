import { PrismaPg } from '@prisma/adapter-pg'
import type pg from 'pg'
import type { ConnectionQueue } from './connection-queue'
import { PrismaClient } from './generated/client'
import { KEY_GUARD, keyGuard } from './guard-secret-key'
import type { Settings } from './settings'
import { beginStatements } from './transaction-settings'
import { currentWork } from './work'

/** Prisma on this pool, with each use of a connection waiting its turn, and each transaction set up for its kind. */
export function createPrisma(pool: pg.Pool, queue: ConnectionQueue, { databaseUrl, secretKey }: Settings) {
  const checkKey = keyGuard(secretKey)

  async function connect() {
    const work = currentWork()
    const giveBack = await queue.acquire(work)
    const client = await pool.connect().catch((error: unknown) => {
      giveBack()
      throw error
    })
    /** One round trip, however much is set. */
    async function begin() {
      if (!databaseUrl) return client.query(beginStatements(work.kind, false))
      const results = await client.query(`${beginStatements(work.kind, true)}; ${KEY_GUARD}`)
      checkKey((results as unknown as pg.QueryResult[]).at(-1)!)
      return results
    }
    let rows = 0
    async function run(config: pg.QueryConfig) {
      const result = await client.query(config)
      // Several statements in one text give a list of results.
      rows += result.rows?.length ?? 0
      return result
    }
    return {
      begin,
      query: (config: pg.QueryConfig) => (config.text === 'BEGIN' ? begin() : run(config)),
      on: client.on.bind(client),
      removeListener: client.removeListener.bind(client),
      release(broken?: Error) {
        client.release(broken)
        giveBack(rows)
      },
    }
  }

  /** On a server even a lone statement needs a transaction, to carry its settings. */
  async function query(config: pg.QueryConfig) {
    const connection = await connect()
    let broken: Error | undefined
    try {
      if (!databaseUrl) return await connection.query(config)
      await connection.begin()
      const result = await connection.query(config)
      await connection.query({ text: 'COMMIT' })
      return result
    } catch (error) {
      if (databaseUrl) await connection.query({ text: 'ROLLBACK' }).catch((cause: Error) => (broken = cause))
      throw error
    } finally {
      connection.release(broken)
    }
  }

  // The adapter takes only an instance of pg.Pool, of which it calls just these two methods.
  const adapter = new PrismaPg(Object.assign(Object.create(pool) as pg.Pool, { connect, query }))
  return new PrismaClient({ adapter, transactionOptions: { maxWait: 30_000, timeout: 60_000 } })
}
