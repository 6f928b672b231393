// Makes the files that the service serves under /sdk/. A fresh clone has only Node, so Node writes the wheel too.
import { execSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join, sep } from 'node:path'
import { zipSync } from 'fflate'
import { parse } from 'smol-toml'

/** @typedef {Record<string, Buffer>} Files */

const sdk = join(import.meta.dirname, '..', 'sdk')
const output = join(import.meta.dirname, '..', 'dist', 'sdk')

// A list of what is source, so that nothing left by running an example, such as its inbox or a .env, is ever served.
const PYTHON_SOURCE = /^whiteboard_partner\/(\w+\.py|py\.typed)$/
const PHP_SOURCE = /^(composer\.json|README\.md|whiteboard\.php|src\/\w+\.php)$/
const EXAMPLE_SOURCE = new RegExp(
  String.raw`^(php/whiteboard\.php|examples/(README\.md|express/(\w+\.mjs|package\.json)|` +
    String.raw`django/(manage|(inbox|school)/[\w/]+)\.py|php/(public/)?\w+\.php))$`,
)

/** @type {(folder: string, pattern: RegExp) => Files} */
function readFiles(folder, pattern) {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => name.replaceAll(sep, '/'))
  const wanted = names.filter((name) => pattern.test(name)).sort()
  return Object.fromEntries(wanted.map((name) => [name, readFileSync(join(folder, name))]))
}

/**
 * With a fixed date, so that the same source gives the same bytes, and a hash in a partner's lock file holds.
 * @type {(name: string, files: Files) => void}
 */
function writeZip(name, files) {
  writeFileSync(join(output, name), zipSync(files, { mtime: new Date(2020, 0, 1) }))
}

function packNode() {
  // Under the root's own `npm pack` or install, npm passes its flags down, and they are not meant for this one.
  const env = { ...process.env, npm_config_pack_destination: output }
  const flags = '--dry-run=false --json=false --ignore-scripts=false --global=false --loglevel=error'
  execSync(`npm pack ${flags}`, { cwd: join(sdk, 'node'), env, stdio: ['ignore', 2, 2] })
  const { version } = JSON.parse(readFileSync(join(sdk, 'node', 'package.json'), 'utf8'))
  renameSync(join(output, `whiteboard-studio-partner-${version}.tgz`), join(output, 'whiteboard-studio-partner.tgz'))
}

function packPython() {
  const folder = join(sdk, 'python')
  const project = /** @type {Record<string, string>} */ (
    parse(readFileSync(join(folder, 'pyproject.toml'), 'utf8')).project
  )
  const release = `${project.name}-${project.version}`
  const metadata = [
    'Metadata-Version: 2.1',
    `Name: ${project.name}`,
    `Version: ${project.version}`,
    `Summary: ${project.description}`,
    `Requires-Python: ${project['requires-python']}`,
    'Description-Content-Type: text/markdown',
    '',
    readFileSync(join(folder, 'README.md'), 'utf8'),
  ]
  const wheel = [
    'Wheel-Version: 1.0',
    'Generator: whiteboard-webhooks',
    'Root-Is-Purelib: true',
    'Tag: py3-none-any',
    '',
  ]

  const files = readFiles(folder, PYTHON_SOURCE)
  files[`${release}.dist-info/METADATA`] = Buffer.from(metadata.join('\n'))
  files[`${release}.dist-info/WHEEL`] = Buffer.from(wheel.join('\n'))
  const record = Object.entries(files).map(
    ([name, bytes]) => `${name},sha256=${createHash('sha256').update(bytes).digest('base64url')},${bytes.length}\n`,
  )
  files[`${release}.dist-info/RECORD`] = Buffer.from(`${record.join('')}${release}.dist-info/RECORD,,\n`)
  writeZip(`${release}-py3-none-any.whl`, files)
}

function packPhp() {
  writeZip('whiteboard-studio-partner-php.zip', readFiles(join(sdk, 'php'), PHP_SOURCE))
  writeFileSync(join(output, 'whiteboard.php'), readFileSync(join(sdk, 'php', 'whiteboard.php')))
}

function packExamples() {
  const files = Object.entries(readFiles(sdk, EXAMPLE_SOURCE))
  writeZip('whiteboard-examples.zip', Object.fromEntries(files.map(([name, bytes]) => [`whiteboard/${name}`, bytes])))
}

rmSync(output, { recursive: true, force: true })
mkdirSync(output, { recursive: true })
packNode()
packPython()
packPhp()
packExamples()
