import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { rmSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { needs } from './needs'

/**
 * Puts a copy of a folder on a file system of its own, in a mount namespace that lasts until `unmount`.
 * Other processes see that namespace by putting `prefix` before a path.
 */
export async function mountSmallDisk(folder: string, megabytes: number) {
  const mount = `cd "$1" && mount -t tmpfs -o size=${megabytes}m tmpfs "$1" && cp -a . "$1" && shift && echo mounted && exec "$@"`
  const { uid, gid } = statSync(folder)
  const asRoot = process.getuid!() === 0
  // Only its own user may look into a process's namespace.
  const hold = asRoot ? ['setpriv', `--reuid=${uid}`, `--regid=${gid}`, '--clear-groups', 'cat'] : ['cat']
  const flags = asRoot ? ['--mount'] : ['--mount', '--map-root-user']
  const holder = spawn(needs('unshare'), [...flags, 'sh', '-c', mount, 'sh', folder, ...hold])
  const failed = once(holder.stderr, 'data').then(([text]) => {
    throw new Error(`The small disk was not mounted: ${text}`)
  })
  await Promise.race([once(holder.stdout, 'data'), failed])

  const prefix = `/proc/${holder.pid}/root`
  const ballast = join(prefix, folder, 'ballast')
  return { prefix, ballast, free: () => rmSync(ballast), unmount: () => void holder.stdin.end() }
}
