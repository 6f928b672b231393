import { PrismaPg } from '@prisma/adapter-pg'
import type pg from 'pg'
import { transactOn, type Connector } from './create-connector'
import { PrismaClient } from './generated/client'
import { optimizeOnlyHotWasm } from './optimize-only-hot-wasm'
import type { Settings } from './settings'

/** Prisma on this pool, with each use of a connection waiting its turn, and each transaction set up for its kind. */
export function createPrisma(pool: pg.Pool, takeConnection: Connector, { databaseUrl }: Settings) {
  async function connect() {
    const { client, begin, query, release } = await takeConnection()
    return {
      query: (config: pg.QueryConfig) => (config.text === 'BEGIN' ? begin() : query(config)),
      on: client.on.bind(client),
      removeListener: client.removeListener.bind(client),
      release,
    }
  }

  /** On a server even a lone statement needs a transaction, to carry its settings. */
  async function query(config: pg.QueryConfig) {
    const connection = await takeConnection()
    const run = () => connection.query(config)
    return databaseUrl ? transactOn(connection, run) : run().finally(() => connection.release())
  }

  optimizeOnlyHotWasm()
  // The adapter takes only an instance of pg.Pool, of which it calls just these two methods.
  const adapter = new PrismaPg(Object.assign(Object.create(pool) as pg.Pool, { connect, query }))
  return new PrismaClient({ adapter, transactionOptions: { maxWait: 30_000, timeout: 60_000 } })
}
