import fs from 'node:fs'
import { expect, onTestFinished, test, vi } from 'vitest'
import { openPglite } from '@/lib/system/embedded/open-pglite.js'
import { temporaryFolder } from '../support/service'

test('every commit of the embedded database reaches the disk', async () => {
  const folder = temporaryFolder()
  const database = await openPglite({ folder, packageName: '@electric-sql/pglite', durable: true })
  onTestFinished(() => database.close().then(() => fs.rmSync(folder, { recursive: true })))
  await database.exec('CREATE TABLE numbers (n int)')
  const sync = vi.spyOn(fs, 'fsyncSync')
  for (let commit = 1; commit <= 20; commit++) {
    await database.query('INSERT INTO numbers VALUES (1)')
    expect(sync.mock.calls.length).toBeGreaterThanOrEqual(commit)
  }
})
