import { chownSync, existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { moveToSmallDisk } from '@/e2e/faults/small-disk'
import { copyEmptyDatabase } from '@/e2e/support/empty-database'
import { scratchFolder } from '@/e2e/support/run-command'
import { startRuntime } from '@/e2e/support/runtime'
import { root, temporaryFolder } from '@/e2e/support/service'
import { copyRunningFolder } from './copy-running-folder'
import { tryLockIn } from './lock-data-dir'
import { takeSnapshot } from './snapshot'
import { embeddedFolder, readEmbeddedDatabase } from './start-embedded-database'
import { tendEmbeddedDatabase } from './tend-embedded-database'

const beforeCopying = vi.hoisted(() => vi.fn())
vi.mock('node:stream/promises', async (original) => {
  const real = await original<typeof import('node:stream/promises')>()
  async function pipeline(from, to) {
    await beforeCopying(from.on('error', () => {}).path)
    return real.pipeline(from, to)
  }
  return { ...real, pipeline }
})

const dataDir = temporaryFolder()
let service: Awaited<ReturnType<typeof startRuntime>>

beforeAll(async () => {
  await copyEmptyDatabase(dataDir)
  service = await startRuntime({ env: { DATABASE_URL: undefined, DATA_DIR: dataDir } })
})
afterAll(() => service.close().then(() => rmSync(dataDir, { recursive: true })))

test('a copy of the running database is one moment, with every commit from before it', async () => {
  const { pool } = service
  // Larger than the buffers, so that pages reach the files while they are copied.
  await pool.query(`
    CREATE TABLE counters (id int PRIMARY KEY, count int, padding text) WITH (fillfactor = 10);
    INSERT INTO counters SELECT id, 0, repeat('x', 700) FROM generate_series(0, 5999) id;
    CREATE TABLE rounds (number int); CREATE TABLE shrinking (padding text);
    CREATE TABLE moved AS SELECT generate_series(1, 100); CHECKPOINT`)
  // This table's file is emptied just before it is read, so only a log that is copied later has its rows.
  const [{ file }] = (await pool.query(`SELECT pg_relation_filepath('moved') AS file`)).rows
  beforeCopying.mockImplementation((path) => path.endsWith(file) && pool.query('VACUUM FULL moved'))
  let committed = 0
  let copied = false
  async function write() {
    while (!copied) {
      await pool.query(`
        UPDATE counters SET count = count + 1 WHERE id IN (SELECT ${committed % 30} + 30 * generate_series(0, 199));
        INSERT INTO rounds VALUES (${committed});
        DELETE FROM shrinking; INSERT INTO shrinking SELECT repeat('x', 1000) FROM generate_series(1, ${(committed % 2) * 100})`)
      committed++
      await pool.query('VACUUM shrinking')
    }
  }
  const writing = write()
  await expect.poll(() => committed).toBeGreaterThan(30)
  const before = committed
  const snapshot = await readEmbeddedDatabase(root, dataDir).finally(() => (copied = true))
  await writing
  const { rows } = await snapshot.pool.query(`
    SELECT count(*)::int AS counters, sum(count)::int AS sum, (SELECT count(*)::int FROM rounds) AS rounds,
      (SELECT count(*)::int FROM moved) AS moved FROM counters`)
  await snapshot.close()

  const [{ rounds }] = rows
  expect(rounds).toBeGreaterThanOrEqual(before)
  expect(rows).toEqual([{ counters: 6000, sum: 200 * rounds, rounds, moved: 100 }])
  expect(readdirSync(dataDir).sort()).toEqual(['database', 'lock', 'snapshot-lock'])
})

test('a checkpoint during the copy is noticed', async () => {
  const copy = join(dataDir, 'copy')
  let done = false
  const copying = copyRunningFolder(embeddedFolder(dataDir), copy).finally(() => (done = true))
  while (!done) await service.pool.query('INSERT INTO rounds VALUES (0); CHECKPOINT')
  expect(await copying).toBe(false)
})

test('checkpoints wait for a copy, but not for one that was killed', async () => {
  const { pool } = service
  async function lastCheckpoint() {
    await tendEmbeddedDatabase(new AbortController().signal)
    return (await pool.query('SELECT redo_lsn FROM pg_control_checkpoint()')).rows
  }
  const before = await lastCheckpoint()
  for (let segment = 0; segment < 5; segment++)
    await pool.query('INSERT INTO rounds VALUES (0); SELECT pg_switch_wal()')
  const draft = join(dataDir, 'snapshot.partial')
  const unlock = await tryLockIn(dataDir, 'snapshot-lock')
  mkdirSync(draft)
  expect(await lastCheckpoint()).toEqual(before)
  unlock!()
  expect(await lastCheckpoint()).not.toEqual(before)
  expect(existsSync(draft)).toBe(false)
})

test('a copy that would leave the service no room is refused before it begins', async () => {
  const folder = scratchFolder()
  const small = (await moveToSmallDisk(folder)).prefix + folder
  await expect(takeSnapshot(small, embeddedFolder(dataDir))).rejects.toThrow(/needs \d+ MB .* has 209 MB free/)
  expect(readdirSync(small)).toEqual(['snapshot-lock'])
})

test("root makes no copy of another user's database, and leaves no file that would keep the service from starting", async () => {
  const folder = scratchFolder()
  mkdirSync(embeddedFolder(folder))
  if (process.geteuid!() === 0) chownSync(embeddedFolder(folder), 65_534, 65_534)
  const asRoot = vi.spyOn(process, 'geteuid').mockReturnValue(0)
  onTestFinished(() => asRoot.mockRestore())
  await expect(takeSnapshot(folder, embeddedFolder(folder))).rejects.toThrow('Run this as that user')
  expect(readdirSync(folder)).toEqual(['database'])
})
