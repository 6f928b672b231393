// Runs the embedded database in a thread of its own, answering PostgreSQL's wire protocol.
import { parentPort, workerData as folder } from 'node:worker_threads'
import { openPglite } from './open-pglite.js'

const database = await openPglite(folder, (cause) => {
  parentPort?.postMessage({ cause })
  process.exit(1)
})

parentPort?.on('message', (/** @type {Uint8Array | 'close'} */ message) => {
  if (message === 'close') void database.close().finally(() => process.exit())
  else parentPort?.postMessage(database.execProtocolRawSync(message).slice())
})
parentPort?.postMessage('ready')
