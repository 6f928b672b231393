import { execFile } from 'node:child_process'
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { promisify } from 'node:util'

/**
 * Creating a database takes 500 MB, which only a process of its own gives back. The folder gets its name when whole
 * and on disk, so a start that is cut off leaves nothing half made.
 */
export async function createDatabase(root: string, folder: string) {
  const drafts = `${folder}.new`
  await mkdir(drafts, { recursive: true })
  // That process outlives a killed start, so no two share a draft.
  const draft = await mkdtemp(join(drafts, 'draft-'))
  try {
    await promisify(execFile)(process.execPath, [join(root, 'lib/system/embedded/write-new-database.js'), draft])
    await rename(draft, folder)
  } catch (error) {
    const { stderr, signal, message } = error as Error & { stderr?: string; signal?: string }
    throw new Error(signal ? `creating it was ended by ${signal}` : stderr?.trim() || message, { cause: error })
  } finally {
    await rm(drafts, { recursive: true, force: true, maxRetries: 10 })
  }
}
