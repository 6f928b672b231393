// A program that writes an empty database into the folder given, and syncs it to disk.
import fs from 'node:fs'
import { join } from 'node:path'
import { PGlite } from '@electric-sql/pglite'

const [, , folder = ''] = process.argv
process.on('uncaughtException', (error) => {
  // Emscripten's file errors have no message.
  console.error(error.message ?? 'its files could not be written. Is the disk full?')
  process.exit(1)
})

await (await PGlite.create(folder)).close()

for (const name of fs.readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
  if (!fs.statSync(join(folder, name)).isFile()) continue
  const file = fs.openSync(join(folder, name), 'r+')
  fs.fsyncSync(file)
  fs.closeSync(file)
}
