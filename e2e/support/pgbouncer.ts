import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { needs } from './needs'
import { createDatabase, query, unprivileged } from './postgres'
import { temporaryFolder } from './service'
import { freePort, waitFor } from './wait'

/** A new database behind PgBouncer in transaction mode, with fewer sessions than one instance has connections. */
export async function startPgBouncer() {
  const program = needs('pgbouncer')
  const direct = await createDatabase()
  const [folder, url] = [temporaryFolder(), new URL(direct)]
  const server = `host=127.0.0.1 port=${url.port} user=postgres`
  url.port = String(await freePort())
  const settings = {
    listen_addr: '127.0.0.1',
    listen_port: url.port,
    unix_socket_dir: '',
    auth_type: 'any',
    pool_mode: 'transaction',
    default_pool_size: 4,
    // By default the session just used is the next one used, which would hide state left in it.
    server_round_robin: 1,
  }
  const lines = Object.entries(settings).map(([name, value]) => `${name} = ${value}`)
  const file = join(folder, 'pgbouncer.ini')
  writeFileSync(file, ['[databases]', `* = ${server}`, '[pgbouncer]', ...lines, ''].join('\n'))
  chmodSync(folder, 0o755)
  const child = spawn(program, [file], { ...unprivileged(), cwd: folder, stdio: 'ignore' })
  await waitFor('PgBouncer', () => query(url.href, 'SELECT 1'))
  return {
    url: url.href,
    /** The same database, not through the pooler. */
    direct,
    async stop() {
      child.kill('SIGKILL')
      await once(child, 'exit')
      rmSync(folder, { recursive: true })
    },
  }
}
