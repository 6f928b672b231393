import { existsSync, readdirSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'

const DEBIAN_POSTGRES = '/usr/lib/postgresql'

/** Looks in these folders, and then on PATH. */
function find(names: string[], folders: (string | undefined)[], missing: string) {
  const found = [...folders, ...process.env.PATH!.split(delimiter)]
    .flatMap((folder) => (folder ? names.map((name) => join(folder, name)) : []))
    .find((file) => existsSync(file))
  if (!found) throw new Error(missing)
  return found
}

export function postgresBin() {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES).sort().reverse() : []
  const folders = [process.env.POSTGRES_BIN, ...versions.map((version) => join(DEBIAN_POSTGRES, version, 'bin'))]
  return dirname(
    find(['initdb'], folders, 'PostgreSQL is missing: install the package "postgresql", or set POSTGRES_BIN.'),
  )
}

export const findMailpit = () =>
  find(
    ['mailpit'],
    [process.env.MAILPIT_BIN],
    'Mailpit is missing: install "mailpit" from conda-forge, or set MAILPIT_BIN to its folder.',
  )

export const findChromium = () =>
  process.env.CHROMIUM_PATH ??
  find(
    ['chromium', 'chromium-browser', 'google-chrome'],
    [],
    'Chromium is missing: install the package "chromium", or set CHROMIUM_PATH.',
  )
