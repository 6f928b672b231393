import { rmSync } from 'node:fs'
import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { addCaller, startRuntime } from '@/e2e/support/runtime'
import { temporaryFolder } from '@/e2e/support/service'
import { lockPartners } from '@/lib/partners/lock-partners'
import { db, transaction } from '@/lib/system/database'
import { workAs } from '@/lib/system/work'
import { applyRetention } from './apply-retention'
import { EVENT_BATCH } from './erase-event-batch'
import { tendEmbeddedDatabase } from '@/lib/system/embedded/tend-embedded-database'

const run = () => applyRetention(() => false)
const eventCount = (partnerId: string) => db().event.count({ where: { partnerId } })
const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000)

async function addEndpoint() {
  const { partnerId } = await addCaller()
  const id = `ep_${partnerId}`
  await db().endpoint.create({ data: { id, partnerId, url: 'https://h.test/', maxInFlight: 1, eventTypes: [] } })
  const addEvents = (count: number, days: number, status: string) => db().$executeRaw`
    WITH made AS (
      INSERT INTO events (partner_id, type, body, sample, accepted_at)
      SELECT ${partnerId}, 'webhook.test', '{}', false, ${daysAgo(days)} FROM generate_series(1, ${count}::int) RETURNING id)
    INSERT INTO deliveries (partner_id, event_id, endpoint_id, status, next_attempt_at)
    SELECT ${partnerId}, id, ${id}, ${status}::delivery_status, CASE WHEN ${status === 'pending'} THEN now() END FROM made`
  return { id, partnerId, addEvents }
}

describe.each(['postgres', 'embedded'])('on %s', (database) => {
  const dataDir = temporaryFolder()
  let opened: Awaited<ReturnType<typeof startRuntime>>
  beforeAll(async () => {
    opened = await startRuntime({ env: database === 'embedded' ? { DATABASE_URL: undefined, DATA_DIR: dataDir } : {} })
  })
  afterAll(async () => {
    await opened.close()
    rmSync(dataDir, { recursive: true })
  })

  test('old finished events go, and young or pending ones stay', async () => {
    const { partnerId, addEvents } = await addEndpoint()
    await addEvents(EVENT_BATCH + 1, 31, 'delivered')
    for (const status of ['pending', 'undelivered', 'cancelled']) await addEvents(1, 31, status)
    await addEvents(1, 29, 'delivered')
    expect(await run()).toBe(true)
    const left = await db().delivery.findMany({ where: { partnerId }, orderBy: { id: 'asc' } })
    expect(left.map(({ status }) => status)).toEqual(['pending', 'delivered'])
    expect(await eventCount(partnerId)).toBe(2)
  })

  test('a mass of old pending events hides nothing behind it, is not walked in every run, and goes once finished', async () => {
    const { partnerId, addEvents } = await addEndpoint()
    const mass = 20 * EVENT_BATCH
    await addEvents(mass, 40, 'pending')
    await addEvents(3, 35, 'delivered')
    async function countBatches() {
      let batches = 0
      await applyRetention(() => ++batches < 0)
      return batches
    }
    expect(await countBatches()).toBeGreaterThan(20)
    expect(await eventCount(partnerId)).toBe(mass)
    expect(await countBatches()).toBeLessThan(12)

    await db().delivery.updateMany({ where: { partnerId }, data: { status: 'delivered', nextAttemptAt: null } })
    await run()
    await run()
    expect(await eventCount(partnerId)).toBe(0)
  })

  test('partners take turns', async () => {
    const [large, small] = [await addEndpoint(), await addEndpoint()]
    await large.addEvents(6 * EVENT_BATCH, 50, 'delivered')
    await small.addEvents(1, 31, 'delivered')
    let batches = 0
    expect(await applyRetention(() => ++batches > 10)).toBe(false)
    expect(await eventCount(small.partnerId)).toBe(0)
    expect(await eventCount(large.partnerId)).toBeGreaterThan(0)
  })

  test('counts stay as long as a chart shows them', async () => {
    const { id: endpointId } = await addEndpoint()
    const row = (spanSeconds: number, days: number, delivered: number) =>
      ({ endpointId, spanSeconds, start: daysAgo(days), delivered, failed: 0, totalMs: 0 }) as const
    await db().attemptCount.createMany({
      data: [row(60, 0.03, 1), row(60, 0.05, 2), row(3600, 29.9, 3), row(3600, 30.1, 4)],
    })
    await run()
    const left = await db().attemptCount.findMany({ where: { endpointId }, orderBy: { delivered: 'asc' } })
    expect(left.map(({ delivered }) => delivered)).toEqual([1, 3])
  })

  test('a deleted endpoint goes only when none of its deliveries is left', async () => {
    const [bare, shown, live] = [await addEndpoint(), await addEndpoint(), await addEndpoint()]
    await shown.addEvents(1, 1, 'cancelled')
    await db().endpoint.updateMany({ where: { id: { in: [bare.id, shown.id] } }, data: { deletedAt: daysAgo(31) } })
    await run()
    const left = await db().endpoint.findMany({ where: { id: { in: [bare.id, shown.id, live.id] } } })
    expect(left.map(({ id }) => id).sort()).toEqual([shown.id, live.id].sort())
  })

  if (database === 'postgres') {
    test('an event that is resent between the look and the erasure stays', async () => {
      const { partnerId, addEvents } = await addEndpoint()
      await addEvents(1, 31, 'undelivered')
      const waiting = `SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`
      const { running } = await transaction(async (tx) => {
        await lockPartners(tx, [partnerId])
        await tx.delivery.updateMany({ where: { partnerId }, data: { status: 'pending', nextAttemptAt: new Date() } })
        const running = workAs({ kind: 'rest', owner: 'retention' }, run)
        await expect.poll(async () => (await opened.pool.query(waiting)).rowCount).toBe(1)
        return { running }
      })
      await running
      expect(await eventCount(partnerId)).toBe(1)
    })
  } else {
    const ask = async (sql: string) => Number((await opened.pool.query(`SELECT (${sql}) AS value`)).rows[0].value)
    const tend = () => tendEmbeddedDatabase(new AbortController().signal)

    test('tending analyses a table that grows slowly, also across restarts, and not at every look', async () => {
      async function grow(rows: number) {
        await opened.pool.query(`INSERT INTO slow SELECT repeat('x', 500) FROM generate_series(1, ${rows})`)
        await opened.pool.query('SELECT pg_stat_force_next_flush()')
      }
      const knownRows = () => tend().then(() => ask(`SELECT reltuples FROM pg_class WHERE relname = 'slow'`))
      await opened.pool.query('CREATE TABLE slow (note text)')
      await grow(100)
      expect(await knownRows()).toBe(100)
      await grow(100)
      expect(await knownRows()).toBe(100)
      // What a kill does to the counts.
      await opened.pool.query('SELECT pg_stat_reset()')
      await grow(1)
      expect(await knownRows()).toBe(201)
    })

    test('tending keeps a hot table small, and the log short', async () => {
      await opened.pool.query(
        `INSERT INTO leases SELECT 'ep', n, repeat('x', 1500), now() FROM generate_series(1, 50000) n`,
      )
      await opened.pool.query('DELETE FROM leases')
      expect(await ask(`pg_relation_size('leases')`)).toBeGreaterThan(64 * 2 ** 20)
      await expect.poll(() => tend().then(() => ask(`pg_relation_size('leases')`))).toBe(0)
      expect(await ask(`pg_stat_get_analyze_count('leases'::regclass)`)).toBeGreaterThan(0)
      expect(await ask('SELECT pg_current_wal_insert_lsn() - redo_lsn FROM pg_control_checkpoint()')).toBeLessThan(
        2 ** 25,
      )
    })
  }
})
