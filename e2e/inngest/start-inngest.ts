import { networkInterfaces, tmpdir } from 'node:os'
import { startProgram, type Program } from '../support/programs'
import { freePort, waitFor } from '../support/wait'

export const keys = { eventKey: 'event-key-for-tests', signingKey: '5e'.repeat(32) }

/** A real Inngest server with its default workers and polling, on a Redis of its own and a PostgreSQL database. */
export async function startInngest(createDatabase: () => Promise<string>) {
  if (Object.values(networkInterfaces()).some((addresses) => addresses?.some(({ internal }) => !internal))) {
    throw new Error('Inngest would listen on a real network here. Use `npm run test:inngest`.')
  }
  const port = await freePort()
  const redisPort = await freePort()
  const url = `http://127.0.0.1:${port}`
  let redis: Program
  let server: Program
  let database: string

  async function createStores() {
    database = await createDatabase()
    redis = startProgram(['redis-server', '--bind', '127.0.0.1', '--port', String(redisPort), '--save', ''], {
      cwd: tmpdir(),
    })
    await waitFor('Redis', () => redis.output.includes('Ready to accept'))
  }

  async function start() {
    const flags = {
      host: '127.0.0.1',
      port,
      'event-key': keys.eventKey,
      'signing-key': keys.signingKey,
      'redis-uri': `redis://127.0.0.1:${redisPort}`,
      'postgres-uri': `${database}?sslmode=disable`,
      'postgres-max-open-conns': 40,
    }
    const args = Object.entries(flags).map(([name, value]) => `--${name}=${value}`)
    server = startProgram(['inngest', 'start', '--no-ui', ...args], { cwd: tmpdir(), env: { DO_NOT_TRACK: '1' } })
    await waitFor('Inngest', async () => (await fetch(`${url}/health`)).ok).catch((cause: unknown) => {
      throw new Error(`Inngest did not start:\n${server.output}`, { cause })
    })
  }

  async function remove() {
    await server.stop()
    await redis.stop()
  }

  await createStores()
  await start()
  return {
    url,
    start,
    remove,
    /** SIGKILL. Redis and the database stay. */
    kill: () => server.stop(),
    /** Comes back knowing nothing: no app, no cron, no queue and no run. */
    async startAfresh() {
      await remove()
      await createStores()
      await start()
    },
  }
}
