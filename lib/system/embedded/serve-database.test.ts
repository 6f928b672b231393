import { rmSync } from 'node:fs'
import { expect, onTestFinished, test } from 'vitest'
import { copyEmptyDatabase } from '@/e2e/support/empty-database'
import { root, temporaryFolder } from '@/e2e/support/service'
import { openPool } from '../open-pool'

test('the embedded database keeps no answer that it has given', async () => {
  const dataDir = temporaryFolder()
  await copyEmptyDatabase(dataDir)
  const { pool, close } = await openPool(root, { dataDir })
  onTestFinished(() => close().then(() => rmSync(dataDir, { recursive: true })))
  async function readMegabytes(count: number) {
    for (let read = 0; read < count; read++) {
      const { rows } = await pool.query(`SELECT repeat('x', 10000) AS text FROM generate_series(1, 100)`)
      expect(rows.map(({ text }) => text.length)).toEqual(Array(100).fill(10_000))
    }
    return process.memoryUsage.rss() / 1e6
  }

  const warm = await readMegabytes(100)
  expect((await readMegabytes(500)) - warm).toBeLessThan(250)
})
