// `npm test`, after the build. Given files, it runs only those; given --set-up, it only installs.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { adviseOn, installPrograms } from './install-programs'
import type { ProgramName } from './needed-programs'
import { maySkip } from './skipped-tests'

const words = process.argv.slice(2)
const onlySetUp = words.includes('--set-up')

const missing = installPrograms()
if (missing.length && (onlySetUp || !maySkip)) {
  console.error(`The tests need programs that are not here: ${missing.join(', ')}.\n${adviseOn(missing)}`)
  process.exit(1)
}
if (onlySetUp) process.exit(0)

const folder = mkdtempSync(join(tmpdir(), 'webhooks-skipped-'))
const SKIPPED_TESTS_FILE = join(folder, 'skipped')
writeFileSync(SKIPPED_TESTS_FILE, '')

function passes(runner: string[], files: string[]) {
  if (words.length && !files.length) return true
  const env = { ...process.env, SKIPPED_TESTS_FILE }
  return spawnSync(process.execPath, [...runner, ...files], { stdio: 'inherit', env }).status === 0
}

const specs = words.filter((word) => word.includes('.spec'))
const tests = words.filter((word) => !specs.includes(word))
const onlyCount = missing.includes('chromium') ? ['--list', '--reporter=./e2e/set-up/playwright-reporter.ts'] : []
const results = [
  passes(['node_modules/vitest/vitest.mjs', 'run'], tests),
  passes(['node_modules/@playwright/test/cli.js', 'test', ...onlyCount], specs),
]

const skipped = readFileSync(SKIPPED_TESTS_FILE, 'utf8').split('\n').filter(Boolean) as ProgramName[]
rmSync(folder, { recursive: true })
if (missing.length) {
  const counts = missing.map((name) => `${name} ${skipped.filter((program) => program === name).length}`)
  console.error(
    `\nTests skipped for want of a program: ${skipped.length} (${counts.join(', ')}).\n${adviseOn(missing)}`,
  )
}
process.exitCode = results.every(Boolean) ? 0 : 1
