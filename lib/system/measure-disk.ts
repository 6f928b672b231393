import { statfs } from 'node:fs/promises'

/** As `df` counts: the blocks that are kept for root are neither used nor free. */
export async function measureDisk(folder: string) {
  const { blocks, bfree, bavail, bsize } = await statfs(folder)
  const used = blocks - bfree
  return { freeBytes: bavail * bsize, usedRatio: used / (used + bavail) || 0 }
}
