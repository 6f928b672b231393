import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Worker } from 'node:worker_threads'
import { StartupError } from '../startup-error'
import { createDatabase } from './create-database'
import { lockDataDir } from './lock-data-dir'
import { deathError, ThreadSocket, type Death } from './thread-socket'

/** A start takes a second of CPU, and fails for as long as the disk is full. */
const REST_MS = 2000

export const embeddedFolder = (dataDir: string) => join(dataDir, 'database')

/**
 * Runs PGlite in a thread, so that its queries and disk syncs never hold up requests or deliveries.
 * If the thread dies, the next connection starts another, which recovers from the write-ahead log.
 */
export async function startEmbeddedDatabase(root: string, dataDir: string) {
  const unlock = lockDataDir(dataDir)
  const folder = embeddedFolder(dataDir)
  let running: Promise<Worker> | undefined

  /** Until the thread is gone and has rested, connections are refused at once, with the cause. */
  function startThread() {
    // Given the imported class, Next's bundler would look for the file inside its own bundle.
    const threads = process.getBuiltinModule('node:worker_threads')
    const thread = new threads.Worker(join(root, 'lib/system/embedded/serve-database.js'), {
      workerData: folder,
      execArgv: [],
      // The thread makes little garbage, and by default would keep 48 MB for it.
      resourceLimits: { maxYoungGenerationSizeMb: 4 },
    })
    return new Promise<Worker>((resolve, reject) => {
      function refuse(error: Error) {
        reject(error)
        running = Promise.reject(error)
        running.catch(() => {})
      }
      thread
        .on('message', (message: 'ready' | Uint8Array | Death) => {
          if (message === 'ready') resolve(thread)
          else if ('cause' in message) refuse(deathError(message))
        })
        .on('error', refuse)
        .once('exit', () => setTimeout(() => (running = undefined), REST_MS).unref())
    })
  }
  const findThread = () => (running ??= startThread())

  try {
    if (!existsSync(folder)) await createDatabase(root, folder)
    await findThread()
  } catch (error) {
    unlock()
    throw new StartupError(`The embedded database in DATA_DIR ${dataDir} does not open: ${(error as Error).message}`)
  }

  return {
    connect: () => new ThreadSocket(findThread),
    async close() {
      const thread = await running?.catch(() => undefined)
      thread?.postMessage('close')
      if (thread) await once(thread, 'exit')
      unlock()
    },
  }
}
