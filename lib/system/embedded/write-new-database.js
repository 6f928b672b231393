// A program that writes an empty database into the folder given, and syncs it to disk.
import fs from 'node:fs'
import { join } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import { PGlite } from '@electric-sql/pglite'

const [, , folder = ''] = process.argv
process.on('uncaughtException', (error) => {
  const isFull = /** @type {NodeJS.ErrnoException} */ (error).code === 'ENOSPC'
  console.error(isFull ? 'its files could not be written. Is the disk full?' : error.message)
  process.exit(1)
})

// Optimizing code that runs once would take 200 MB, and more time than it saves.
setFlagsFromString('--no-wasm-tier-up --no-wasm-dynamic-tiering')

// In memory, since for a folder PGlite would also pack the files and unpack them, which takes 150 MB more.
const database = await PGlite.create({ initDbStartParams: ['--set', 'shared_buffers=32MB'] })
const { rows } = await database.query('SHOW data_directory')
const { FS } = database.Module
await database.close()

/** @type {(from: string, to: string) => void} */
function copyFolder(from, to) {
  for (const name of FS.readdir(from)) {
    if (name === '.' || name === '..') continue
    const [source, target] = [`${from}/${name}`, join(to, name)]
    if (FS.isDir(FS.stat(source).mode)) {
      fs.mkdirSync(target)
      copyFolder(source, target)
    } else {
      fs.writeFileSync(target, FS.readFile(source), { flush: true })
    }
  }
}

copyFolder(rows[0].data_directory, folder)
