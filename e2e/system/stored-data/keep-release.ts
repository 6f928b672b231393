// Stores a fixture's data as a release does, in a data folder and in a PostgreSQL database:
// `npx tsx e2e/system/stored-data/keep-release.ts FIXTURE BUILT_CHECKOUT_OF_THE_RELEASE`
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join, relative } from 'node:path'
import { brotliCompressSync, constants, gzipSync } from 'node:zlib'
import { postgresProgram, startPostgres } from '../../support/postgres'
import { root, SECRET_KEY, spawnCommand, temporaryFolder } from '../../support/service'
import { waitFor } from '../../support/wait'

const [, , name = '', checkout = ''] = process.argv
const fixture = join(import.meta.dirname, name)
const dataDir = temporaryFolder()
const backup = join(dataDir, 'backup.gz')
writeFileSync(backup, gzipSync(readFileSync(`${fixture}.jsonl`)))

/** It ends with a kill, so that the next release has to recover from this one's log. */
async function runRelease(databaseUrl?: string) {
  const env = {
    SECRET_KEY,
    DATA_DIR: dataDir,
    DATABASE_URL: databaseUrl,
    PORT: '0',
    RETENTION: '36500d',
    LESSON_IDLE: '1d',
  }
  const run = (...args: string[]) => spawnCommand(args, env, dataDir, relative(root, join(checkout, 'dist/cli.js')))
  const restoring = run('restore', backup)
  assert.equal(await restoring.exited, 0, restoring.output())
  const service = run('start')
  await waitFor('the release', () => service.output().includes('ready at'))
  service.child.kill('SIGKILL')
  await service.exited
}

await runRelease()
const tar = execFileSync('tar', ['-c', '--owner=0', '--group=0', '--sort=name', 'database'], {
  cwd: dataDir,
  maxBuffer: Infinity,
})
// The widest window finds that the template databases are nearly the same.
const params = { [constants.BROTLI_PARAM_LGWIN]: 24, [constants.BROTLI_PARAM_QUALITY]: 10 }
writeFileSync(`${fixture}.folder.tar.br`, brotliCompressSync(tar, { params }), { flag: 'wx' })

const postgres = await startPostgres({ fsync: false })
await runRelease(postgres.url)
execFileSync(postgresProgram('pg_dump'), ['--format=custom', '--no-owner', `--file=${fixture}.pgdump`, postgres.url])
await postgres.remove()
rmSync(dataDir, { recursive: true })
