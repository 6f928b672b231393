import pg from 'pg'
import { verifyBooks } from '@/lib/metering/ledger/verify-books'
import { report, whole } from '../figures'
import { PACE, type World } from './open-schools'
import { LESSONS } from './options'
import type { School } from './tally'

/** Retention erases attempts long before the end, so the failed ones are copied as they are written. */
export const KEEP_FAILED_ATTEMPTS = `
  CREATE SCHEMA soak;
  CREATE TABLE soak.failed_attempts (endpoint_id text, event_id text, status_code int, error text);
  CREATE FUNCTION soak.keep_attempt() RETURNS trigger LANGUAGE plpgsql SET enable_seqscan = off AS $$
  BEGIN
    INSERT INTO soak.failed_attempts
    SELECT endpoint_id, event_id, NEW.status_code, NEW.error FROM deliveries WHERE id = NEW.delivery_id;
    RETURN NULL;
  END $$;
  CREATE TRIGGER keep_attempt AFTER INSERT ON attempts
    FOR EACH ROW WHEN (NEW.error IS NOT NULL) EXECUTE FUNCTION soak.keep_attempt()`

/** Each failed attempt must be one that the receiver refused, and each refusal explains only one. */
async function checkAttempts({ cluster, receiver, tally }: World) {
  const failed = await cluster.query<{ endpoint_id: string; event_id: string; status_code: number; error: string }>(
    'TABLE soak.failed_attempts',
  )
  for (const { endpoint_id, event_id, status_code, error } of failed) {
    const refusals = receiver.refusalsOf(endpoint_id, event_id)
    if (refusals.includes(status_code)) refusals.splice(refusals.indexOf(status_code), 1)
    else tally.fault('attempt', `${endpoint_id} ${event_id}: ${error} ${status_code}`)
  }
  return { all: failed.length, busy: failed.filter(({ status_code }) => status_code === 429).length }
}

async function checkLedger({ cluster, tally }: World, { id, lessons, paidSeconds }: School) {
  const entries = await cluster.query<{ lesson_id: string; counted: number; charged: number }>(`
    SELECT lesson_id, counted_seconds AS counted, -seconds::int AS charged FROM ledger_entries
    WHERE partner_id = '${id}' AND kind = 'lesson'`)
  const unbooked = new Map(lessons)
  for (const { lesson_id, counted } of entries) {
    if (unbooked.get(lesson_id) !== counted)
      tally.fault('ledger', `${lesson_id}: ${counted} s, for ${unbooked.get(lesson_id)}`)
    unbooked.delete(lesson_id)
  }
  for (const lesson of unbooked.keys()) tally.fault('ledger', `${lesson} has no entry`)

  const used = [...lessons.values()].reduce((sum, seconds) => sum + seconds, 0)
  const charged = Math.min(used, paidSeconds ?? 0)
  const right = [paidSeconds === null ? null : paidSeconds - charged, 0, charged]
  const { balance_seconds, open_session_seconds } = await cluster.call('GET', '/balance', undefined, id)
  const found = [balance_seconds, open_session_seconds, entries.reduce((sum, entry) => sum + entry.charged, 0)]
  if (found.join() !== right.join())
    tally.fault('ledger', `${id}: balance, open and charged are ${found}, for ${right}`)
  return entries.length
}

async function verifyAllBooks({ cluster, tally }: World) {
  const client = new pg.Client(cluster.databaseUrl())
  await client.connect()
  for (const { partnerId, faults } of await verifyBooks(client).finally(() => client.end())) {
    for (const fault of faults) tally.fault('ledger', `${partnerId}: ${fault}`)
  }
}

/** Prints each check. One that had nothing to judge is a miss too. */
export async function balanceBooks(world: World, schools: School[]) {
  const { cluster, receiver, tally } = world
  for (const { id, expected } of schools) {
    for (const [name, { owedTo }] of expected) if (owedTo) tally.fault('lost', `${id}: ${name}`)
  }
  for (const { endpoint, body } of receiver.unsigned()) tally.fault('signature', `${endpoint.id} got ${body}`)
  const failed = await checkAttempts(world)
  let entries = 0
  for (const school of schools) entries += await checkLedger(world, school)
  await verifyAllBooks(world)

  function check(kind: string, faults: string, among: string, wasTried = true) {
    const { count = 0, example } = tally.faults.get(kind) ?? {}
    report(`${whole(count)} ${faults} ${among}${example ? `, such as ${example}` : ''}`, 'none', !count && wasTried)
  }
  const { expected, taken, owed } = tally.counts
  const [lines, busiest] = [receiver.orderedLines(), receiver.busiestPacedSecond()]
  check('lost', 'lost', `of ${whole(expected)} events, in ${whole(taken + owed)} deliveries`, taken > 0)
  check('doubled', 'events', 'under two ids')
  check('stray', 'requests', 'to the wrong partner or endpoint, or with wrong data')
  check('signature', 'requests', "signed with no secret of their endpoint's")
  check('order', 'out of order', `in ${whole(lines)} lines`, lines > 0)
  check('pace', 'over their pace', `of ${PACE} a second; the busiest second had ${busiest}`, busiest > 0)
  check(
    'attempt',
    'attempts spent on our faults',
    `of ${whole(failed.all)} failed, ${whole(failed.busy)} with 429`,
    failed.busy > 0,
  )
  check('ledger', 'faults', `in ${schools.length} ledgers, with ${whole(entries)} lessons`, entries === LESSONS)
  check('unfinished', 'kinds of work', 'left unfinished')
  const kept = (await cluster.query<{ count: number }>('SELECT count(*)::int FROM events'))[0]!.count
  report(`retention has left ${whole(kept)} events`, 'under three quarters of all', kept < 0.75 * expected)
  report(`${cluster.ownExits()} instances ended by themselves`, 'none', !cluster.ownExits())
}
