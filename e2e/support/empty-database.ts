import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { createDatabase } from '@/lib/system/embedded/create-database'

const root = join(import.meta.dirname, '../..')
const version = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).dependencies['@electric-sql/pglite']
const kept = join(root, '.cache', `empty-database-${version}`)

/** Creating an embedded database takes seconds, so tests that are not about that share copies of one. */
export async function copyEmptyDatabase(dataDir: string) {
  if (!existsSync(kept)) {
    const draft = `${kept}-${process.pid}`
    mkdirSync(join(root, '.cache'), { recursive: true })
    await createDatabase(root, draft)
    // Another worker may have been first.
    if (existsSync(kept)) rmSync(draft, { recursive: true })
    else renameSync(draft, kept)
  }
  cpSync(kept, join(dataDir, 'database'), { recursive: true })
}
