import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { root, run } from './run.js'
import { unlessDone } from './step.js'

/** A third of all packages come with these, and neither the build nor the service loads any. */
export const TEST_TOOLS = /eslint|prettier|playwright|^(vitest|stripe|express|dependency-cruiser|fast-check|tsx)$/

const inputs = ['package-lock.json']
const WITHOUT_TOOLS = 'node_modules/.start-stamp'

const hasTools = () => existsSync(join(root, 'node_modules/vitest'))

/** @param {string[]} command */
function runNpm(...command) {
  const npm = process.env.npm_execpath
  if (!npm) throw new Error('Run this through npm, as in `npm start`.')
  console.error('Installing packages…')
  const flags = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--dry-run=false']
  run([npm, ...command, ...flags], { quiet: true })
}

/** @param {boolean} justInstalled Whether npm's own install is what runs this. */
export const installAll = (justInstalled) =>
  unlessDone({ stamp: 'node_modules/.install-stamp', inputs }, () => {
    // That install may have left out the tools.
    if (justInstalled && hasTools()) return
    // npm unpacks the dependencies of such an install into this very folder meanwhile, and then deletes it.
    if (justInstalled && process.env.npm_config_global === 'true') {
      console.error('npm cannot build a global install. Leave out --global, or install the tarball from `npm pack`.')
      process.exit(1)
    }
    if (!existsSync(join(root, WITHOUT_TOOLS))) return runNpm('ci')
    // Only the tools are missing, and `npm ci` would empty the folder under a service that may be running.
    runNpm('install', '--no-save')
    rmSync(join(root, WITHOUT_TOOLS), { force: true })
  })

/** Leaves out the test tools, unless this checkout has them already. */
export function installToRun() {
  if (hasTools()) return installAll(false)
  return unlessDone({ stamp: WITHOUT_TOOLS, inputs }, () => {
    // npm can omit all development packages or none. Given a shorter list, it takes just those from the same lock.
    const draft = join(root, '.cache/install')
    const manifest = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
    const wanted = Object.entries(manifest.devDependencies).filter(([name]) => !TEST_TOOLS.test(name))
    mkdirSync(draft, { recursive: true })
    writeFileSync(
      join(draft, 'package.json'),
      JSON.stringify({ ...manifest, devDependencies: Object.fromEntries(wanted) }),
    )
    for (const name of ['package-lock.json', '.npmrc']) copyFileSync(join(root, name), join(draft, name))
    runNpm('ci', '--prefix', draft)
    rmSync(join(root, 'node_modules'), { recursive: true, force: true })
    renameSync(join(draft, 'node_modules'), join(root, 'node_modules'))
    rmSync(draft, { recursive: true })
  })
}
