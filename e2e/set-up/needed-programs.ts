import { spawnSync } from 'node:child_process'
import { existsSync, readdirSync } from 'node:fs'
import { delimiter, join } from 'node:path'

interface NeededProgram {
  /** The names that its file goes by. */
  files: string[]
  /** Searched before PATH. */
  folders?: (string | undefined)[]
  /** Arguments with which it succeeds only if it can do what the tests ask of it. */
  proof?: string[]
  /** Debian's packages. */
  apt?: string[]
  /** For what Debian lacks, conda-forge's package. */
  conda?: string
  /** What no package can give. */
  also?: string
}

export const CONDA_PREFIX = join(import.meta.dirname, '../../.cache/conda')

const DEBIAN_POSTGRES = '/usr/lib/postgresql'
const debianPostgres = () =>
  (existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [])
    .sort()
    .reverse()
    .map((version) => join(DEBIAN_POSTGRES, version, 'bin'))

/** All that the tests need beside Node. `npm test` and `.ci/run` install from this list. */
export const neededPrograms = {
  apache2: {
    files: ['apache2'],
    folders: ['/usr/sbin'],
    apt: ['apache2-bin'],
  },
  chromium: {
    files: process.env.CHROMIUM_PATH ? [process.env.CHROMIUM_PATH] : ['chromium', 'chromium-browser', 'google-chrome'],
    folders: process.env.CHROMIUM_PATH ? ['/'] : [],
    apt: ['chromium'],
  },
  composer: {
    files: ['composer'],
    // It shows a package only in a folder that has a composer.json.
    proof: ['show', '--platform', 'ext-zip', '--working-dir', join(import.meta.dirname, '../../sdk/php')],
    apt: ['composer', 'php-zip'],
  },
  curl: { files: ['curl'], apt: ['curl'] },
  'django-admin': { files: ['django-admin'], folders: ['/usr/bin'], apt: ['python3-django'] },
  git: { files: ['git'], apt: ['git'] },
  ip: { files: ['ip'], folders: ['/usr/sbin'], apt: ['iproute2'] },
  mailpit: { files: ['mailpit'], folders: [process.env.MAILPIT_BIN, join(CONDA_PREFIX, 'bin')], conda: 'mailpit' },
  'modsecurity-crs': {
    files: ['REQUEST-901-INITIALIZATION.conf'],
    folders: ['/usr/share/modsecurity-crs/rules'],
    apt: ['modsecurity-crs'],
  },
  'apache2-modsecurity': {
    files: ['mod_security2.so'],
    folders: ['/usr/lib/apache2/modules'],
    apt: ['libapache2-mod-security2'],
  },
  'nginx-modsecurity': {
    files: ['ngx_http_modsecurity_module.so'],
    folders: ['/usr/lib/nginx/modules'],
    apt: ['libnginx-mod-http-modsecurity'],
  },
  nginx: { files: ['nginx'], folders: ['/usr/sbin'], apt: ['nginx'] },
  openssl: { files: ['openssl'], apt: ['openssl'] },
  pgbouncer: { files: ['pgbouncer'], folders: ['/usr/sbin'], apt: ['pgbouncer'] },
  php: { files: ['php'], proof: ['--ri', 'pdo_sqlite'], apt: ['php-cli', 'php-sqlite3'] },
  postgres: {
    files: ['initdb'],
    get folders() {
      return [process.env.POSTGRES_BIN, ...debianPostgres()]
    },
    apt: ['postgresql'],
  },
  promtool: { files: ['promtool'], apt: ['prometheus'] },
  python3: { files: ['python3'], proof: ['-c', 'import ensurepip'], apt: ['python3', 'python3-venv'] },
  tinyproxy: { files: ['tinyproxy'], apt: ['tinyproxy-bin'] },
  unshare: {
    files: ['unshare'],
    proof: ['--mount', ...(process.getuid?.() === 0 ? [] : ['--map-root-user']), 'mount', '--version'],
    apt: ['mount', 'util-linux'],
    also: 'leave to make a mount namespace, which a container may lack',
  },
} satisfies Record<string, NeededProgram>

export type ProgramName = keyof typeof neededPrograms

export const programNames = Object.keys(neededPrograms) as ProgramName[]

export const describeProgram = (name: ProgramName): NeededProgram => neededPrograms[name]

const found = new Map<ProgramName, string>()

/** The program's file, if it is here and works. */
export function findProgram(name: ProgramName) {
  if (found.has(name)) return found.get(name)
  const { files, folders = [], proof } = describeProgram(name)
  const file = [...folders, ...process.env.PATH!.split(delimiter)]
    .flatMap((folder) => (folder ? files.map((file) => join(folder, file)) : []))
    .find((file) => existsSync(file) && (!proof || spawnSync(file, proof).status === 0))
  if (file) found.set(name, file)
  return file
}
