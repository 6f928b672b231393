import { spawn } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { findProgram } from '../set-up/needed-programs'
import { addPartner, apiClient } from './api'
import { testAuthority } from './certificates'
import { copyEmptyDatabase } from './empty-database'
import { needs } from './needs'
import { createDatabase } from './postgres'
import { waitFor } from './wait'

export const root = join(import.meta.dirname, '../..')
export const PLATFORM_KEY = 'platform-key-for-tests-0123456789abcdef'
export const SECRET_KEY = 'secret-key-for-tests-0123456789abcdef'

export type Env = Record<string, string | undefined>

export const temporaryFolder = () => mkdtempSync(join(tmpdir(), 'webhooks-test-'))

/** Runs the built command with only these settings, in a zone far from UTC. */
export function spawnCommand(args: string[], env: Env, cwd = tmpdir(), program = 'dist/cli.js') {
  const { PATH, NODE_COMPILE_CACHE } = process.env
  const child = spawn(process.execPath, [resolve(root, program), ...args], {
    cwd,
    env: { PATH, NODE_COMPILE_CACHE, TZ: 'Asia/Yekaterinburg', ...env } as unknown as NodeJS.ProcessEnv,
  })
  let output = ''
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding('utf8').on('data', (text) => (output += text))
  const abandon = () => child.kill('SIGKILL')
  process.once('exit', abandon)
  const exited = new Promise<number | null>((resolve) => child.once('close', resolve))
  void exited.then(() => process.off('exit', abandon))
  return { child, exited, output: () => output }
}

const spawnNext = (env: Env) =>
  spawnCommand(
    ['start', '--hostname', '127.0.0.1'],
    { ...env, NEXT_TELEMETRY_DISABLED: '1' },
    root,
    'node_modules/next/dist/bin/next',
  )

export interface ServiceOptions {
  /** By default a new database on the shared PostgreSQL server, which starts much sooner; without one, the embedded. */
  database?: 'postgres' | 'embedded'
  /**
   * Settings. Pass an earlier service's `env` to start again on its data, or an empty DATA_DIR for a service that is to
   * create its embedded database itself.
   */
  env?: Env
  /** By default the service's own server. `next` needs a PORT. */
  host?: 'next'
  /** The folder of another checkout, already built, to start in place of this one. */
  checkout?: string
}

/** The built service as a process of its own, allowed to reach loopback and trusting the test authority. */
export async function startService({ database, host, checkout = root, env: given = {} }: ServiceOptions = {}) {
  const onServer = database !== 'embedded' && !('DATABASE_URL' in given)
  const fallsBack = onServer && !database && !findProgram('postgres')
  const env: Env = {
    PORT: '0',
    PLATFORM_API_KEY: PLATFORM_KEY,
    SECRET_KEY,
    ALLOWED_PRIVATE_CIDRS: '127.0.0.0/8,::1/128',
    NODE_EXTRA_CA_CERTS: (await testAuthority()).caFile,
    DATA_DIR: given.DATA_DIR ?? temporaryFolder(),
    DATABASE_URL: onServer && !fallsBack ? await createDatabase() : undefined,
    ...given,
  }
  if (!env.DATABASE_URL && !given.DATA_DIR) await copyEmptyDatabase(env.DATA_DIR!)
  const { child, exited, output } = host
    ? spawnNext(env)
    : spawnCommand(['start'], env, tmpdir(), resolve(checkout, 'dist/cli.js'))
  // A test that looks into the database, or starts another service on it, needs a server after all.
  if (fallsBack) Object.defineProperty(env, 'DATABASE_URL', { get: () => needs('postgres') })
  let ended = false
  void exited.then(() => (ended = true))
  await waitFor('the service', () => ended || /ready at \S+\n/.test(output()))
  if (ended) throw new Error(`The service did not start:\n${output()}`)
  const url = env.PORT === '0' ? /ready at (\S+)/.exec(output())![1]! : `http://127.0.0.1:${env.PORT}`
  const platform = apiClient(url, env.PLATFORM_API_KEY)

  function stop(signal: NodeJS.Signals = 'SIGTERM') {
    child.kill(signal)
    return exited
  }

  return {
    url,
    env,
    child,
    output,
    platform,
    addPartner: (id?: string) => addPartner(url, platform, id),
    /** Resolves with the exit code. The data stays. */
    stop,
    /** Ends the process at once, and removes DATA_DIR. */
    async remove() {
      await stop('SIGKILL')
      rmSync(env.DATA_DIR!, { recursive: true, force: true })
    },
  }
}

export type Service = Awaited<ReturnType<typeof startService>>
