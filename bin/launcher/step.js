import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { root } from './run.js'

const IGNORED = /^(node_modules|dist|generated|__pycache__|\..*)$|\.test\.tsx?$/

/**
 * @param {import('node:crypto').Hash} hash
 * @param {string} path
 */
function addFiles(hash, path) {
  if (statSync(path).isFile()) return void hash.update(readFileSync(path))
  for (const name of readdirSync(path).sort()) {
    if (!IGNORED.test(name)) addFiles(hash.update(name), join(path, name))
  }
}

/**
 * Does `work` unless the stamp, which lies among its results, says that it was done for these same inputs.
 * @param {{ stamp: string, inputs: string[] }} step
 * @param {() => unknown} work
 */
export async function unlessDone({ stamp, inputs }, work) {
  const hash = createHash('sha256')
  for (const input of inputs) addFiles(hash, join(root, input))
  const digest = hash.digest('hex')
  const file = join(root, stamp)
  if (existsSync(file) && readFileSync(file, 'utf8') === digest) return
  rmSync(file, { force: true })
  await work()
  writeFileSync(file, digest)
}
