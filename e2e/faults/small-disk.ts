import { writeFileSync } from 'node:fs'
import { expect, onTestFinished } from 'vitest'
import { mountSmallDisk } from '../support/mount-small-disk'

const MEGABYTES = 200

/** Puts a copy of a folder on a small file system, which ends with the test. */
export async function moveToSmallDisk(folder: string) {
  const { prefix, ballast, free, unmount } = await mountSmallDisk(folder, MEGABYTES)
  onTestFinished(unmount)
  const fill = () => expect(() => writeFileSync(ballast, Buffer.alloc(MEGABYTES * 2 ** 20))).toThrow('ENOSPC')
  return { prefix, fill, free }
}
