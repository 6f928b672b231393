// Runs the embedded database in a thread of its own, answering PostgreSQL's wire protocol.
import { parentPort, workerData } from 'node:worker_threads'
import { openPglite } from './open-pglite.js'

const database = await openPglite(workerData, (cause) => {
  parentPort?.postMessage({ cause })
  process.exit(1)
})

/**
 * Only the streaming call will do: `execProtocolRaw` and its Sync twin keep a parsed copy of every answer for ever.
 * @param {Uint8Array} message
 */
async function answer(message) {
  /** @type {Uint8Array[]} */
  const parts = []
  await database.execProtocolRawStream(message, { syncToFs: false, onRawData: (bytes) => parts.push(bytes.slice()) })
  const bytes = new Uint8Array(Buffer.concat(parts))
  parentPort?.postMessage(bytes, [bytes.buffer])
}

parentPort?.on('message', (/** @type {Uint8Array | 'close'} */ message) => {
  if (message === 'close') void database.close().finally(() => process.exit())
  else void answer(message)
})
parentPort?.postMessage('ready')
