import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { StartupError } from '../startup-error'
import { lockDataDir } from './lock-data-dir'
import { ThreadSocket } from './thread-socket'

/**
 * Runs PGlite in a thread, so that its queries and disk syncs never hold up requests or deliveries.
 * If the thread dies, the next connection starts another, which recovers from the write-ahead log.
 */
export async function startEmbeddedDatabase(root: string, dataDir: string) {
  const unlock = lockDataDir(dataDir)
  const folder = join(dataDir, 'database')
  const spawn = (script: string) =>
    new Worker(join(root, 'lib/system/embedded', script), { workerData: folder, execArgv: [] })
  let running: Promise<Worker> | undefined

  async function startThread() {
    const thread = spawn('serve-database.js')
    // Whatever ends the thread also fails the query or the start that was under way.
    thread.on('error', () => {}).once('exit', () => (running = undefined))
    await once(thread, 'message')
    return thread
  }
  const findThread = () => (running ??= startThread())

  try {
    if (!existsSync(folder)) await once(spawn('create-database.js'), 'exit')
    await findThread()
  } catch (error) {
    unlock()
    throw new StartupError(`The embedded database in DATA_DIR ${dataDir} does not open: ${(error as Error).message}`)
  }

  return {
    connect: () => new ThreadSocket(findThread),
    async close() {
      const thread = await running
      thread?.postMessage('close')
      if (thread) await once(thread, 'exit')
      unlock()
    },
  }
}
