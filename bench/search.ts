import { setTimeout as sleep } from 'node:timers/promises'
import { addCaller, startRuntime } from '@/e2e/support/runtime'
import { temporaryFolder } from '@/e2e/support/service'
import { listEntries } from '@/lib/metering/ledger/list-entries'
import { listSessions } from '@/lib/metering/lessons/list-sessions'
import { listDays } from '@/lib/metering/statements/list-days'
import { db } from '@/lib/system/database'
import { INTAKE, workAs } from '@/lib/system/work'
import { listDeliveries } from '@/lib/webhooks/deliveries/list-deliveries'
import { createEndpoint } from '@/lib/webhooks/endpoints/create-endpoint'
import { tendSearchBlocks } from '@/lib/webhooks/search/jobs'
import { now, percentile, report, whole } from './figures'

const SESSIONS = 200_000

/** One session every 10 s from December 2025 on, each with its entry. Nothing is analysed, as after a sudden growth. */
async function fill(partnerId: string) {
  await db().$executeRaw`INSERT INTO lessons (key, partner_id, state) VALUES ('key', ${partnerId}, '{}')`
  for (let first = 1; first <= SESSIONS; first += 10_000) {
    await db().$executeRaw`
      WITH given AS (
        SELECT n, md5(n::text) AS id, 'lesson-' || n AS lesson, 'algebra-9/week-' || n AS external,
          to_timestamp(1764547200 + 10 * n) AS at
        FROM generate_series(${first}::int, ${first + 9999}::int) n
      ), sessions AS (
        INSERT INTO lesson_sessions (id, lesson_key, partner_id, lesson_id, external_id, started_at, ended_at, counted_seconds, had_video)
        SELECT id, 'key', ${partnerId}, lesson, external, at, at, 0, true FROM given
      )
      INSERT INTO ledger_entries (partner_id, id, kind, booked_at, seconds, session_id, lesson_id, lesson_key, external_id, external_key, started_at, ended_at)
      SELECT ${partnerId}, n, 'lesson', at, 0, id, lesson, lesson, external, external, at, at FROM given`
  }
}

/** As many deliveries, five to a lesson. */
async function fillDeliveries(partnerId: string, endpointId: string) {
  for (let first = 1; first <= SESSIONS; first += 10_000) {
    await db().$executeRaw`
      WITH stored AS (
        INSERT INTO events (partner_id, type, body, sample, accepted_at, lesson_key, external_key)
        SELECT ${partnerId}, 'webhook.test', '{"data":{}}', false, now(), md5((n / 5)::text), 'algebra-9/week-' || n / 5
        FROM generate_series(${first}::int, ${first + 9999}::int) n RETURNING id)
      INSERT INTO deliveries (partner_id, event_id, endpoint_id, status)
      SELECT ${partnerId}, id, ${endpointId}, 'delivered' FROM stored`
  }
  await tendSearchBlocks(new AbortController().signal)
}

/** Runs a read, and meanwhile times trivial statements, each of which waits for the read's one in progress. */
async function timeWaits(read: () => Promise<unknown>) {
  const [start, waits] = [now(), [] as number[]]
  let took = 0
  const reading = read().finally(() => (took = now() - start))
  while (!took) {
    const asked = now()
    await workAs(INTAKE, () => db().$queryRaw`SELECT 1`)
    waits.push(now() - asked)
    await sleep(5)
  }
  await reading
  return { took, wait: percentile(waits, 0.99), worst: percentile(waits, 1) }
}

/** How long a partner's heaviest reads keep the embedded database's one connection from others. */
export async function benchSearch() {
  const { close } = await startRuntime({ env: { DATABASE_URL: undefined, DATA_DIR: temporaryFolder() } })
  const caller = await addCaller()
  const { partnerId } = caller
  await fill(partnerId)
  await fillDeliveries(partnerId, (await createEndpoint(caller, { url: 'https://127.0.0.1:1/' })).id)
  const searchLog = (q: string) => listDeliveries(partnerId, { q, match: 'auto', limit: 50 })
  const reads = {
    'a lesson search that finds nothing': () => listSessions(partnerId, { q: 'geometry', limit: 50 }),
    'a delivery search that finds nothing': () => searchLog('geometry'),
    'a delivery search that finds a few': () => searchLog('A7F0'),
    'a delivery search that finds all': () => searchLog('Algebra'),
    '1,000 sessions': () => listSessions(partnerId, { limit: 1000 }),
    'sessions of the first day': () => listSessions(partnerId, { until: new Date('2025-12-02'), limit: 50 }),
    '1,000 entries': () => listEntries(partnerId, { limit: 1000 }),
    'entries of a kind that has none': () => listEntries(partnerId, { kind: 'top_up', limit: 50 }),
    'a search for the first entry': () => listEntries(partnerId, { q: 'lesson-1', kind: 'lesson', limit: 50 }),
    "a session's entries": () => listEntries(partnerId, { session_id: 'none', limit: 50 }),
    "a month's days": () => listDays(partnerId, '2025-12'),
  }
  for (const [name, read] of Object.entries(reads)) {
    await read()
    const { took, wait, worst } = await timeWaits(read)
    const figure = `${name}, among ${whole(SESSIONS)}: ${whole(took)} ms; others waited ${whole(wait)} ms at p99, ${whole(worst)} at worst`
    report(figure, 'p99 under 25 ms', wait < 25)
  }
  await close()
}
