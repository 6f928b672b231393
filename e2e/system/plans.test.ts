import { randomUUID } from 'node:crypto'
import pg from 'pg'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { setBalance } from '@/lib/metering/balance/set-balance'
import { endIdleLessons } from '@/lib/metering/lessons/end-idle-lessons'
import { reportPresenceBatch } from '@/lib/metering/lessons/report-presence'
import { db } from '@/lib/system/database'
import { findDueEndpoints } from '@/lib/webhooks/deliveries/find-due-endpoints'
import { liningUpOf } from '@/lib/webhooks/deliveries/order/finish-lining-up'
import { workEndpoint } from '@/lib/webhooks/deliveries/work-endpoint'
import { createEndpoint } from '@/lib/webhooks/endpoints/create-endpoint'
import { publishBatch } from '@/lib/service/publish-events'
import { listEvents } from '@/lib/webhooks/events/read-events'
import { createExplainingDatabase, nodesOf, plansOf, type Explained } from '../support/explain'
import { BOTH } from '../support/lessons'
import { query } from '../support/postgres'
import { startReceiver } from '../support/receiver'
import { addCaller, startRuntime } from '../support/runtime'

/** The tables that grow with every event or lesson. */
const HISTORY = [
  'events',
  'deliveries',
  'attempts',
  'lessons',
  'lesson_sessions',
  'lesson_marks',
  'ledger_entries',
  'line_places',
]
const LESSONS = 2500
/** The work below touches some twenty rows of a table, and history has thousands. */
const MOST_ROWS = 100
const MOST_PAGES_A_LOOK = 25

let database, opened, receiver, caller, endpoint, ordered
let answers = []

beforeAll(async () => {
  database = await createExplainingDatabase()
  receiver = await startReceiver((_request, response) => response.writeHead(answers.shift() ?? 204).end())
  opened = await start(false)
  caller = await addCaller()
  await setBalance(caller, 1e8)
  endpoint = await createEndpoint(caller, { url: receiver.url })
  ordered = await createEndpoint(caller, { url: receiver.url, ordered: true })
  const tables = await query(database.url, `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`)
  await query(
    database.url,
    tables.map(({ tablename }) => `ALTER TABLE ${tablename} SET (autovacuum_enabled = off)`).join(';'),
  )
})
afterAll(() => Promise.all([opened?.close(), receiver?.close()]))

/** New connections take the database's new settings, and have cached no plan. */
async function start(explaining) {
  await opened?.close()
  await database.explain(explaining)
  return (opened = await startRuntime({ env: { DATABASE_URL: database.url, LESSON_IDLE: '1m', LOG_LEVEL: 'silent' } }))
}

async function holdLessons(count) {
  const [prefix, start] = [randomUUID(), Date.now() - 3_600_000]
  for (const [second, people] of [
    [0, BOTH],
    [30, BOTH],
    [40, []],
  ]) {
    const report = {
      partner_id: caller.partnerId,
      external_id: null,
      mode: 'full',
      people,
      at: new Date(start + second * 1000),
    }
    await reportPresenceBatch(
      Array.from({ length: count }, (_, index) => ({ ...report, lesson_id: `${prefix}-${index}` })),
    )
  }
  await query(
    database.url,
    `
    UPDATE lesson_timers SET quiet_since = quiet_since - interval '1 hour';
    UPDATE lessons SET state = jsonb_set(state, '{receivedAt}', '0') WHERE key IN (SELECT lesson_key FROM lesson_timers);
    DELETE FROM heartbeat; DELETE FROM outages`,
  )
  await endIdleLessons()
}

/** Every hot statement: a publish and its repeat, reports, an end, a sweep, the feed, and attempts that pass, fail and are refused. */
async function hotWork() {
  const data = { lesson_id: 'l', external_id: null, role: 'student', name: 'Маша' }
  const times = { started_at: '2020-01-01T09:00:00+00:00', ended_at: '2020-01-01T09:45:00+00:00' }
  const ended = { lesson_id: 'l', external_id: null, ...times, minutes: 45, mode: 'full' }
  const events = [
    { partner_id: caller.partnerId, type: 'participant.joined', data, idempotency_key: randomUUID() },
    { partner_id: caller.partnerId, type: 'lesson.ended', data: ended, idempotency_key: randomUUID() },
  ]
  await publishBatch(events)
  await publishBatch(events)
  await holdLessons(1)
  await findDueEndpoints()
  await listEvents(caller.partnerId, { after: 0, limit: 10 })
  for (const { id } of [endpoint, ordered]) {
    answers = [204, 500, 429]
    await workEndpoint(id, { signal: new AbortController().signal, pollMs: 50 }).done
  }
}

function scansOfHistory(plans: Explained[], isLarge) {
  return plans.flatMap(({ Plan, 'Query Text': text }) =>
    nodesOf(Plan).flatMap((node) => {
      const [table, type, loops] = [node['Relation Name'], node['Node Type'], node['Actual Loops']]
      if (!HISTORY.includes(table) || !type.endsWith('Scan')) return []
      const rows = (node['Actual Rows'] + (node['Rows Removed by Filter'] ?? 0)) * loops
      const pages =
        (node['Shared Hit Blocks'] + node['Shared Read Blocks']) / Math.max(loops * Math.max(node['Actual Rows'], 1), 1)
      const wasteful = isLarge && (rows > MOST_ROWS || pages > MOST_PAGES_A_LOOK)
      return type === 'Seq Scan' || wasteful
        ? `${type} of ${node['Index Name'] ?? table}, ${rows} rows, ${pages} pages: ${text.replace(/\s+/g, ' ').slice(0, 200)}`
        : []
    }),
  )
}

async function expectNoScan(isLarge) {
  await start(true)
  const plans = await plansOf(opened.pool, hotWork)
  expect([...new Set(scansOfHistory(plans, isLarge))]).toEqual([])
  const touched = plans.flatMap(({ Plan }) => nodesOf(Plan).map((node) => node['Relation Name']))
  expect(touched).toEqual(expect.arrayContaining(HISTORY))
}

test('no hot statement scans history when the statistics say that the tables are empty', async () => {
  await query(database.url, 'ANALYZE')
  await expectNoScan(false)
})

test('nor once the tables have grown behind those statistics', async () => {
  await start(false)
  await holdLessons(LESSONS)
  // Half of it is delivered, and the other half waits for a retry.
  await query(
    database.url,
    `
    UPDATE deliveries SET attempt_count = 1, next_attempt_at = CASE WHEN id % 2 = 0 THEN now() + interval '1 day' END,
      status = CASE WHEN id % 2 = 0 THEN 'pending' ELSE 'delivered' END::delivery_status WHERE attempt_count = 0;
    INSERT INTO attempts (delivery_id, number, started_at, duration_ms, url, signature)
    SELECT id, 1, now(), 1, '', '' FROM deliveries ON CONFLICT DO NOTHING`,
  )
  // Those that the statement above has ended leave their lines.
  await query(database.url, 'DELETE FROM line_places; UPDATE endpoints SET lined_up_to = 0')
  const behind = `SELECT FROM deliveries JOIN endpoints ON endpoints.id = endpoint_id WHERE ordering_id IS NOT NULL AND event_id > lined_up_to`
  while ((await query(database.url, behind)).length) await liningUpOf(ordered.id)()
  // Dead rows would count as pages read. A vacuum also notes the tables' sizes, so those are put back.
  await query(database.url, `CREATE TABLE sizes AS SELECT oid AS id, relpages, reltuples FROM pg_class`)
  await query(database.url, 'VACUUM')
  await query(
    database.url,
    `
    UPDATE pg_class SET relpages = sizes.relpages, reltuples = sizes.reltuples, relallvisible = 0
    FROM sizes WHERE id = oid AND relnamespace = 'public'::regnamespace`,
  )
  expect(await db().ledgerEntry.count()).toBeGreaterThan(LESSONS)
  await expectNoScan(true)
})

test('nor when the statistics know how large they are', async () => {
  await query(database.url, 'ANALYZE')
  await expectNoScan(true)
})

test('a scan is noticed, also one that hides in an index', async () => {
  const pool = new pg.Pool({ connectionString: database.url })
  onTestFinished(() => pool.end())
  for (const statement of [
    `SELECT FROM events WHERE body = ''`,
    `SET enable_seqscan = off; SELECT FROM deliveries WHERE attempt_count = 99 ORDER BY id`,
    `SET enable_seqscan = off; SELECT FROM events WHERE id = -1`,
  ]) {
    expect(scansOfHistory(await plansOf(pool, () => pool.query(statement)), true), statement).toHaveLength(1)
  }
})
