import { createWriteStream, existsSync, renameSync, rmSync } from 'node:fs'
import { pipeline } from 'node:stream/promises'
import { createGzip } from 'node:zlib'
import { StartupError } from '../startup-error'
import { randomToken } from '../tokens'
import { syncFolderOf } from '../sync-folder'
import type { Archive } from './format'

export function refuseExisting(file: string) {
  if (existsSync(file)) throw new StartupError(`${file} exists, and nothing is overwritten. Choose another name.`)
}

/** Writes gzipped JSON lines. The file gets its name only when whole and on disk. Returns the number of rows. */
export async function writeFile(file: string, { header, parts }: Archive) {
  let count = 0
  async function* lines() {
    yield `${JSON.stringify(header)}\n`
    for await (const part of parts) {
      if ('rows' in part) count += part.rows.length
      yield `${JSON.stringify(part)}\n`
    }
  }
  const draft = `${file}.${randomToken(6)}.partial`
  try {
    await pipeline(lines, createGzip(), createWriteStream(draft, { flags: 'wx', mode: 0o600, flush: true }))
    refuseExisting(file)
    renameSync(draft, file)
    syncFolderOf(file)
    return count
  } finally {
    rmSync(draft, { force: true })
  }
}
