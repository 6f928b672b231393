import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { startRuntime } from '@/e2e/support/runtime'
import { temporaryFolder } from '@/e2e/support/service'
import { afterCommit, db, transaction } from './database'
import { rmSync } from 'node:fs'

describe.each(['postgres', 'embedded'])('on %s', (database) => {
  const DATA_DIR = temporaryFolder()
  let opened
  beforeAll(async () => {
    opened = await startRuntime({ env: database === 'embedded' ? { DATABASE_URL: undefined, DATA_DIR } : {} })
  })
  afterAll(() => opened.close().then(() => rmSync(DATA_DIR, { recursive: true })))

  const write = (name) => db().systemValue.create({ data: { name, value: '' } })
  const setting = async (name) => (await db().$queryRaw`SELECT current_setting(${name}) AS value`)[0].value

  test('db() and transaction() inside a transaction join it, and what follows a commit waits for one', async () => {
    const acted = vi.fn()
    const work = async (tx) => {
      await write('joined')
      await transaction(() => write('nested'))
      afterCommit(tx, acted)
    }
    await expect(transaction((tx) => work(tx).then(() => Promise.reject(new Error('undo'))))).rejects.toThrow('undo')
    expect(acted).not.toHaveBeenCalled()
    await transaction(work)
    expect(acted).toHaveBeenCalledOnce()
    expect(await db().systemValue.count({ where: { name: { in: ['joined', 'nested'] } } })).toBe(2)
  })

  test('work that outlives its transaction goes on outside it', async () => {
    let later
    await transaction(async () => {
      later = new Promise((resolve) => setTimeout(resolve, 50)).then(() => write('later'))
    })
    await expect(later).resolves.toMatchObject({ name: 'later' })
  })

  test('planner settings last for the transactions that need them, and times are right in all', async () => {
    expect(await transaction(() => setting('enable_seqscan'), 'intake')).toBe('off')
    expect(await transaction(() => setting('enable_bitmapscan'), 'delivery')).toBe('off')
    expect(await transaction(() => setting('enable_seqscan'))).toBe('on')
    expect((await opened.pool.query('SHOW enable_seqscan')).rows).toEqual([{ enable_seqscan: 'on' }])
    const [{ at }] = await db().$queryRaw`SELECT to_timestamp(0) AS at`
    expect(at).toEqual(new Date(0))
    expect(await setting('statement_timeout')).toBe(database === 'postgres' ? '10s' : '0')
  })

  test('a statement that fails leaves its connection fit for the next', async () => {
    for (let count = 0; count < 12; count++) await expect(db().$queryRaw`SELECT 1 / 0`).rejects.toThrow('division')
    await expect(write('after')).resolves.toMatchObject({ name: 'after' })
  })
})
