// What the npm scripts run. It needs only Node, so that each of them works alone on a fresh clone.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { buildApp, buildCommands } from './launcher/build.js'
import { installAll, installToRun } from './launcher/install.js'
import { root, run } from './launcher/run.js'

const [task = '', ...words] = process.argv.slice(2)

/**
 * Runs a bundle in this same process, so that signals reach it.
 * @param {string} name
 * @param {string[]} args
 */
async function enter(name, ...args) {
  const file = join(root, 'dist', `${name}.js`)
  process.argv.splice(1, Infinity, file, ...args, ...words)
  await import(pathToFileURL(file).href)
}

/** @type {Record<string, () => unknown>} */
const tasks = {
  build: () => {},
  prepare: () => {},
  cli: () => enter('cli'),
  start: () => enter('cli', 'start'),
  dev: () => enter('cli', 'start', '--dev'),
  demo: () => enter('demo'),
  bench: () => run(['node_modules/tsx/dist/cli.mjs', 'bench/run.ts', ...words]),
  soak: () => run(['node_modules/tsx/dist/cli.mjs', 'bench/soak/run.ts', ...words]),
  test: () => run(['node_modules/tsx/dist/cli.mjs', 'e2e/set-up/run-tests.ts', ...words]),
}

const perform = tasks[task]
if (!perform) throw new Error(`Usage: node bin/launch.js ${Object.keys(tasks).join('|')}`)
if (['start', 'cli', 'demo'].includes(task)) await installToRun()
else await installAll(task === 'prepare' && process.env.npm_command !== 'pack')
await buildCommands()
if (task !== 'dev' && task !== 'cli') await buildApp()
await perform()
