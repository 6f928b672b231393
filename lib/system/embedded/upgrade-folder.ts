import { existsSync, renameSync, rmSync } from 'node:fs'
import type pg from 'pg'
import { fillDatabase } from '../archive/fill-database'
import { readDatabase } from '../archive/read-database'
import { readKeyCheck } from '../guard-secret-key'
import { inLongTransaction } from '../long-transaction'
import { syncFolderOf } from '../sync-folder'
import { createDatabase } from './create-database'
import { CURRENT_MAJOR, readMajor } from './folder-version'
import { openFolder } from './open-folder'

const draftOf = (folder: string) => `${folder}.upgrade`

/** The old folder is put aside only once the draft is whole. */
export const isUpgradeUnfinished = (folder: string) => !existsSync(folder) && existsSync(draftOf(folder))

export function finishUpgrade(folder: string) {
  if (!isUpgradeUnfinished(folder)) return
  renameSync(draftOf(folder), folder)
  syncFolderOf(folder)
}

async function withFolder(root: string, folder: string, work: (pool: pg.Pool) => Promise<unknown>) {
  const { pool, close } = await openFolder(root, folder)
  await work(pool).finally(close)
}

const copyInto = (root: string, folder: string, draft: string) =>
  withFolder(root, folder, async (source) => {
    await createDatabase(root, draft)
    // A first start that was cut off has stored nothing.
    if (!(await inLongTransaction(source, 'READ ONLY', readKeyCheck))) return
    await withFolder(root, draft, (target) =>
      readDatabase(source, (archive) =>
        inLongTransaction(target, 'READ WRITE', (client) => fillDatabase(client, root, archive)),
      ),
    )
  })

/**
 * Copies every row from a folder of an earlier major into a new one, which then takes its name. Cut off before that, it
 * begins again, since the release before may have served from the old folder meanwhile.
 */
export async function upgradeFolder(root: string, folder: string) {
  const [major, draft] = [readMajor(folder), draftOf(folder)]
  const removeDraft = () => rmSync(draft, { recursive: true, force: true })
  removeDraft()
  console.error(`Upgrading the embedded database from PostgreSQL ${major} to ${CURRENT_MAJOR}…`)
  await copyInto(root, folder, draft).catch((cause: Error) => {
    removeDraft()
    throw new Error(`its upgrade failed, and left it as it was: ${cause.message}`, { cause })
  })
  const kept = `${folder}.postgres-${major}.until-${new Date().toISOString().replaceAll(':', '')}`
  renameSync(folder, kept)
  finishUpgrade(folder)
  console.error(`Upgraded. Once all is well, delete the old one, ${kept}.`)
}
