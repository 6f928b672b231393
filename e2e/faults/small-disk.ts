import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { needs } from '../support/needs'

const MEGABYTES = 200
const MOUNT = `cd "$1" && mount -t tmpfs -o size=${MEGABYTES}m tmpfs "$1" && cp -a . "$1" && shift && echo mounted && exec "$@"`

/**
 * Puts a copy of a folder on a small file system of its own, in a mount namespace that ends with the test.
 * Other processes see that namespace by putting `prefix` before a path.
 */
export async function moveToSmallDisk(folder: string) {
  const { uid, gid } = statSync(folder)
  const asRoot = process.getuid!() === 0
  // Only its own user may look into a process's namespace.
  const hold = asRoot ? ['setpriv', `--reuid=${uid}`, `--regid=${gid}`, '--clear-groups', 'cat'] : ['cat']
  const flags = asRoot ? ['--mount'] : ['--mount', '--map-root-user']
  const holder = spawn(needs('unshare'), [...flags, 'sh', '-c', MOUNT, 'sh', folder, ...hold])
  onTestFinished(() => void holder.stdin.end())
  const failed = once(holder.stderr, 'data').then(([text]) => {
    throw new Error(`The small disk was not mounted: ${text}`)
  })
  await Promise.race([once(holder.stdout, 'data'), failed])

  const prefix = `/proc/${holder.pid}/root`
  const ballast = join(prefix, folder, 'ballast')
  return {
    prefix,
    fill: () => expect(() => writeFileSync(ballast, Buffer.alloc(MEGABYTES * 2 ** 20))).toThrow('ENOSPC'),
    free: () => rmSync(ballast),
  }
}
