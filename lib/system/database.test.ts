import { rmSync } from 'node:fs'
import { inspect } from 'node:util'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { startRuntime } from '@/e2e/support/runtime'
import { temporaryFolder } from '@/e2e/support/service'
import { afterCommit, db, isDatabaseAway, transaction, withCommit } from './database'
import { sqlTransaction } from './sql-transaction'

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

  test('an SQL transaction commits whole or not at all, with statements that share a round trip', async () => {
    const acted = vi.fn()
    const insert = (tx, name) => tx.$executeRaw`INSERT INTO system_values VALUES (${name}, '')`
    const insertAll = (...names) =>
      sqlTransaction((tx) => (afterCommit(tx, acted), Promise.all(names.map((name) => insert(tx, name)))), 'intake')
    const error = await insertAll('a', 'a', 'b').catch((thrown) => thrown)
    expect([error.cause.code, isDatabaseAway(error)]).toEqual(['23505', false])
    const swallowing = (tx) => insert(tx, 'c').then(() => insert(tx, 'c').catch(() => {}))
    await expect(sqlTransaction(swallowing, 'intake')).rejects.toMatchObject({ cause: { code: '23505' } })
    expect(acted).not.toHaveBeenCalled()
    expect(await insertAll('a', 'b', 'c')).toEqual([1, 1, 1])
    expect(acted).toHaveBeenCalledOnce()
  })

  test.each([sqlTransaction, transaction])(
    'a statement that goes with the commit decides it (%#)',
    async (transact) => {
      const acted = vi.fn()
      const divide = (by) =>
        transact(async (tx) => {
          await tx.$executeRaw`INSERT INTO system_values VALUES (${transact.name}, '')`
          withCommit(tx, tx.$queryRaw`SELECT 6 / ${by}::int AS part`, acted)
        }, 'intake')
      expect(inspect(await divide(0).catch((error) => error))).toContain('division by zero')
      await divide(2)
      expect(acted).toHaveBeenCalledExactlyOnceWith([{ part: 3 }])
    },
  )

  test('a full disk is told as such, whatever was sent behind the statement that met it', async () => {
    const error = await sqlTransaction(async (tx) => {
      const refused = tx.$executeRaw`DO 'BEGIN RAISE disk_full; END'`
      withCommit(tx, tx.$executeRaw`SELECT 1`)
      await refused
    }, 'intake').catch((thrown) => thrown)
    expect([error.cause.code, isDatabaseAway(error)]).toEqual(['53100', true])
  })

  test('its statements are prepared, it refuses Prisma at once, and it joins a transaction of Prisma', async () => {
    const prepared = (tx) => tx.$queryRaw`SELECT count(*) FROM pg_prepared_statements WHERE statement LIKE '%this one%'`
    expect(await sqlTransaction(prepared, 'intake')).toEqual([{ count: 1n }])
    await expect(sqlTransaction(async () => write('never'), 'intake')).rejects.toThrow('Prisma cannot be used')
    expect(await transaction((outer) => sqlTransaction(async (inner) => inner === outer, 'intake'))).toBe(true)
    const ended = await sqlTransaction(async (tx) => ({ tx }), 'intake')
    expect(() => prepared(ended.tx)).toThrow('has ended')
  })

  test("a server's stricter default isolation is not taken", async () => {
    const clients = await Promise.all(Array.from({ length: opened.pool.options.max }, () => opened.pool.connect()))
    for (const client of clients)
      await client.query(`SET default_transaction_isolation = serializable`).finally(() => client.release())
    expect(await transaction(() => setting('transaction_isolation'))).toBe('read committed')
  })

  test('a statement that fails leaves its connection fit for the next', async () => {
    for (let count = 0; count < 12; count++) await expect(db().$queryRaw`SELECT 1 / 0`).rejects.toThrow('division')
    await expect(write('after')).resolves.toMatchObject({ name: 'after' })
  })
})
