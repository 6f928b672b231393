import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

/** The PostgreSQL major inside the PGlite that the service runs on. */
export const CURRENT_MAJOR = 19

/** A folder opens only under the major that wrote it. On moving to the next, keep the last here under an alias. */
const PACKAGES: Record<number, string> = { 18: 'pglite-18', [CURRENT_MAJOR]: '@electric-sql/pglite' }

const versionFile = (folder: string) => join(folder, 'PGLITE_VERSION')
const readText = (file: string) => readFileSync(file, 'utf8').trim()
const readVersion = (folder: string) => (existsSync(versionFile(folder)) ? readText(versionFile(folder)) : '')

export const readMajor = (folder: string) => Number(readText(join(folder, 'PG_VERSION')))

/** The name of the PGlite package that opens this folder. */
export function packageFor(folder: string) {
  const major = readMajor(folder)
  if (PACKAGES[major]) return PACKAGES[major]
  const version = readVersion(folder)
  const fix =
    major > CURRENT_MAJOR
      ? 'Upgrade, or restore a backup'
      : 'Back it up with the release that wrote it, and restore that'
  throw new Error(
    `it is of PostgreSQL ${major}${version && ` (PGlite ${version})`}, which this release cannot read. ${fix}.`,
  )
}

/** PostgreSQL notes its major, but nothing says which PGlite holds that. */
export function recordVersion(root: string, folder: string) {
  const { dependencies } = JSON.parse(readText(join(root, 'package.json'))) as { dependencies: Record<string, string> }
  const version = dependencies[PACKAGES[CURRENT_MAJOR]!]
  if (readVersion(folder) !== version) writeFileSync(versionFile(folder), `${version}\n`)
}
