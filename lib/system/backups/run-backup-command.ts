import { execFile } from 'node:child_process'
import { constants, setPriority } from 'node:os'
import { join } from 'node:path'
import { runtime } from '../runtime'

/** A process of its own takes neither this thread's time nor the pool's connections, and gives its memory back. */
export function runBackupCommand(file: string, signal: AbortSignal) {
  const { root, settings } = runtime()
  const env = { ...process.env, DATA_DIR: settings.dataDir, DATABASE_URL: settings.databaseUrl }
  return new Promise<void>((resolve, reject) => {
    const args = [join(root, 'dist/cli.js'), 'backup', file]
    const { pid } = execFile(process.execPath, args, { env, signal }, (error, _output, errors) => {
      if (!error) return resolve()
      // Warnings may come before the cause, and a stack after it.
      const cause = errors.split('\n').findLast((line) => /^[^\s}]/.test(line))
      reject(new Error(error.signal ? `It was ended by ${error.signal}.` : (cause ?? error.message)))
    })
    try {
      if (pid) setPriority(pid, constants.priority.PRIORITY_BELOW_NORMAL)
    } catch {
      // The service itself runs lower than that.
    }
  })
}
