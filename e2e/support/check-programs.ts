// Runs before the tests, so that all missing system packages are named at once.
import { spawnSync } from 'node:child_process'
import { findChromium, findMailpit, postgresBin } from './find-programs'

const PROOFS = {
  'php-cli': ['php', '--version'],
  'php-sqlite3': ['php', '--ri', 'pdo_sqlite'],
  'python3-venv': ['python3', '-c', 'import ensurepip'],
  curl: ['curl', '--version'],
  git: ['git', '--version'],
  mount: ['mount', '--version'],
  openssl: ['openssl', 'version'],
  'util-linux': ['unshare', '--version'],
} as const

const faults = Object.entries(PROOFS)
  .filter(([, [command, ...args]]) => spawnSync(command, args).status !== 0)
  .map(([name]) => `Install the package "${name}".`)

for (const find of [postgresBin, findChromium, findMailpit]) {
  try {
    find()
  } catch (error) {
    faults.push((error as Error).message)
  }
}

if (faults.length) {
  console.error(['The tests need programs that are not here.', ...faults].join('\n- '))
  process.exit(1)
}
