import type pg from 'pg'
import { findServer, readRole, type Server } from './find-server'
import type { DatabaseUrl } from './read-database-url'

const READ_ONLY = '25006'

type Connected = (error: Error | undefined, client?: pg.PoolClient, release?: pg.PoolClient['release']) => void

/**
 * The driver knows one host. This looks for the server anew when a connection fails or a write is refused, and points
 * the pool at it. Returns the check of a new connection.
 */
export function followServer(pool: pg.Pool, url: DatabaseUrl, first: Server) {
  let server = first
  let searching: Promise<void> | undefined
  const hostOf = new Map<pg.Client, string>()
  const refused = new WeakSet<pg.ClientBase>()

  async function search() {
    server = await findServer(url, server)
    pool.options.connectionString = server.connectionString
    for (const [client, host] of hostOf) {
      if (host !== server.name) client.connection.stream.destroy(new Error(`The database moved to ${server.name}.`))
    }
  }
  const searchOnce = () => (searching ??= search().finally(() => (searching = undefined)))

  const connectAsIs: () => Promise<pg.PoolClient> = pool.connect.bind(pool)
  async function connect() {
    try {
      return await connectAsIs()
    } catch (error) {
      if (pool.ending) throw error
      await searchOnce()
      return connectAsIs()
    }
  }
  // The pool's own `query` passes a callback.
  pool.connect = ((done?: Connected) =>
    done ? void connect().then((client) => done(undefined, client, client.release), done) : connect()) as typeof connect

  // A session that began read-only may stay so after the server has been set right.
  pool.on('release', (_error, client) => void (refused.has(client) && (client as pg.ClientBase as pg.Client).end()))

  return async (base: pg.ClientBase) => {
    const client = base as pg.Client
    const { host, port } = client
    hostOf.set(client, url.hosts.find((one) => one.host === host && Number(one.port) === port)!.name)
    client.once('end', () => hostOf.delete(client))
    client.connection.on('errorMessage', ({ code }: pg.DatabaseError) => {
      if (code !== READ_ONLY) return
      refused.add(client)
      searchOnce().catch(() => {})
    })
    const role = await readRole(client)
    if (role !== server.role || hostOf.get(client) !== server.name) throw new Error(`The database is now ${role}.`)
  }
}
