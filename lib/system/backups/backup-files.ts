import { readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'

/** Names sort by time, and have no colon, which some file systems refuse. */
export const nameBackup = (series: string, at: Date) =>
  `webhooks-${series}-${at.toISOString().replaceAll(':', '')}.jsonl.gz`

async function listOwn(folder: string, series: string, ending: string) {
  const pattern = new RegExp(`^webhooks-${series}-[\\d-]+T[\\d.]+Z\\.jsonl\\.gz${ending}$`)
  return (await readdir(folder)).filter((name) => pattern.test(name)).map((name) => join(folder, name))
}

const removeAll = (files: string[]) => Promise.all(files.map((file) => rm(file, { force: true })))

/** What a killed backup left. */
export const removeDrafts = async (folder: string, series: string) =>
  removeAll(await listOwn(folder, series, '\\..+\\.partial'))

/** The one just made stays, even if a wrong clock has given others later names. */
export async function removeOldBackups(folder: string, series: string, newest: string, keep: number) {
  const others = (await listOwn(folder, series, '')).filter((file) => file !== newest)
  await removeAll(
    others
      .toSorted()
      .toReversed()
      .slice(keep - 1),
  )
}
