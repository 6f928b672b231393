import { createReadStream, createWriteStream } from 'node:fs'
import { mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { pipeline } from 'node:stream/promises'

const CONTROL = 'global/pg_control'
const LOG = 'pg_wal'

/** A file may be dropped at any moment, and then the log says so. */
function unlessGone(error: NodeJS.ErrnoException) {
  if (error.code !== 'ENOENT') throw error
}

type Visit = (path: string, bytes: number | 'folder') => unknown

async function walk(folder: string, path: string, visit: Visit) {
  const entry = await stat(join(folder, path))
  await visit(path, entry.isDirectory() ? 'folder' : entry.size)
  if (!entry.isDirectory()) return
  const names = await readdir(join(folder, path))
  const logLast = names.toSorted((a, b) => Number(a === LOG) - Number(b === LOG))
  for (const name of logLast) await walk(folder, join(path, name), visit).catch(unlessGone)
}

export async function measureFolder(folder: string) {
  let total = 0
  await walk(folder, '', (_path, bytes) => (total += bytes === 'folder' ? 0 : bytes))
  return total
}

/**
 * Copies a database that is being written, as PostgreSQL's base backups do: the control file, the tables, and last the
 * write-ahead log. The tables come out torn, but the log holds a whole image of each page changed since the control
 * file's checkpoint, so opening the copy repairs them, up to one moment. A later checkpoint would drop some of that log:
 * says whether there was none.
 */
export async function copyRunningFolder(folder: string, copy: string) {
  const control = await readFile(join(folder, CONTROL))
  await walk(folder, '', (path, bytes) =>
    bytes === 'folder'
      ? mkdir(join(copy, path), { mode: 0o700 })
      : // A stream ends where the file does, though a vacuum may shorten it meanwhile.
        pipeline(createReadStream(join(folder, path), { highWaterMark: 2 ** 20 }), createWriteStream(join(copy, path))),
  )
  await writeFile(join(copy, CONTROL), control)
  return control.equals(await readFile(join(folder, CONTROL)))
}
