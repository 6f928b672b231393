// Runs in a thread of its own, which gives back the memory that creating a database takes.
import fs from 'node:fs'
import { join } from 'node:path'
import { workerData as folder } from 'node:worker_threads'
import { PGlite } from '@electric-sql/pglite'

// The folder gets its name only when whole and on disk, so a start that is cut off leaves nothing half made.
const draft = `${folder}.new`
fs.rmSync(draft, { recursive: true, force: true })
fs.mkdirSync(draft, { mode: 0o700 })
await (await PGlite.create(draft)).close()

for (const name of fs.readdirSync(draft, { recursive: true, encoding: 'utf8' })) {
  if (!fs.statSync(join(draft, name)).isFile()) continue
  const file = fs.openSync(join(draft, name), 'r+')
  fs.fsyncSync(file)
  fs.closeSync(file)
}
fs.renameSync(draft, folder)
