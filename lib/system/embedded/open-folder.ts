import { once } from 'node:events'
import { join } from 'node:path'
import type { Worker } from 'node:worker_threads'
import { createPool, type OpenPool } from '../create-pool'
import { optimizeOnlyHotWasm } from '../optimize-only-hot-wasm'
import { packageFor } from './folder-version'
import { deathError, ThreadSocket, type Death } from './thread-socket'

/** A start takes a second of CPU, and fails for as long as the disk is full. */
const REST_MS = 2000

/**
 * Runs PGlite on a locked folder, in a thread, so that its queries and disk syncs never hold up requests or deliveries.
 * If the thread dies, the next connection starts another, which recovers from the write-ahead log.
 */
export async function openFolder(root: string, folder: string, { durable = true } = {}): Promise<OpenPool> {
  const workerData = { folder, packageName: packageFor(folder), durable }
  let running: Promise<Worker> | undefined

  /** Until the thread is gone and has rested, connections are refused at once, with the cause. */
  function startThread() {
    // Given the imported class, Next's bundler would look for the file inside its own bundle.
    const threads = process.getBuiltinModule('node:worker_threads')
    const thread = new threads.Worker(join(root, 'lib/system/embedded/serve-database.js'), {
      workerData,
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

  optimizeOnlyHotWasm()
  await findThread()
  const pool = createPool(
    { stream: () => new ThreadSocket(findThread), user: 'postgres', database: 'postgres', ssl: false, max: 1 },
    // Every connection meets the same session, so it first clears whatever the last one left.
    (client) => client.query('ROLLBACK'),
  )
  async function endThread() {
    const thread = await running?.catch(() => undefined)
    thread?.postMessage('close')
    if (thread) await once(thread, 'exit')
  }
  return { pool, close: () => pool.end().finally(endThread) }
}
