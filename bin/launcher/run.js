import { spawnSync } from 'node:child_process'
import { join } from 'node:path'

export const root = join(import.meta.dirname, '../..')

Object.assign(process.env, { NEXT_TELEMETRY_DISABLED: '1', CHECKPOINT_DISABLE: '1', DO_NOT_TRACK: '1' })

/**
 * Runs a Node script in the project's folder, and ends this process if it fails.
 * A quiet one's output is shown only then.
 * @param {string[]} args
 * @param {{ quiet?: boolean, env?: Record<string, string> }} [options]
 */
export function run(args, { quiet = false, env } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: root,
    env: { ...process.env, ...env },
    stdio: quiet ? 'pipe' : 'inherit',
    maxBuffer: Infinity,
  })
  if (status === 0) return
  if (quiet) console.error(`${stdout}${stderr}`)
  process.exit(status ?? 1)
}
