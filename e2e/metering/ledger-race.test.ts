import { setTimeout as sleep } from 'node:timers/promises'
import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { BOTH, eventsOf, presencePath } from '../support/lessons'
import { query } from '../support/postgres'
import { succeed } from '../support/run-command'
import { startService } from '../support/service'

const SEED = 20270111
const ROUNDS = 18
const IDLE = 3
const START = Date.UTC(2020, 0, 13, 9)
const LESSONS = ['a', 'b', 'c']

// The model is written from the published rules, and shares no code with the service.

type Books = { balance: number | null; charged: number; uncovered: number; unmetered: number }
type Move = { use: number } | { add: number } | { set: number; isInDoubt: boolean }

function after(books: Books, move: Move): Books[] {
  const { balance } = books
  if ('add' in move) return balance === null ? [] : [{ ...books, balance: balance + move.add }]
  if ('set' in move) return [{ ...books, balance: move.set }, ...(move.isInDoubt ? [books] : [])]
  if (balance === null) return [{ ...books, unmetered: books.unmetered + move.use }]
  const paid = Math.min(balance, move.use)
  const [charged, uncovered] = [books.charged + paid, books.uncovered + move.use - paid]
  return [{ ...books, balance: balance - paid, charged, uncovered }]
}

/** Where the books may stand after these callers' moves, in any order that keeps each caller's own. */
function outcomes(start: Books, callers: Move[][]) {
  let states = [{ books: start, done: callers.map(() => 0) }]
  for (let left = callers.flat().length; left; left--) {
    const next = states.flatMap(({ books, done }) =>
      done.flatMap((count, caller) => {
        const move = callers[caller]![count]
        return move ? after(books, move).map((books) => ({ books, done: done.with(caller, count + 1) })) : []
      }),
    )
    states = [...new Map(next.map((state) => [JSON.stringify(state), state])).values()]
  }
  return states.map(({ books }) => books)
}

type Row = ReturnType<typeof JSON.parse>
const sum = (rows: Row[], field: string) => rows.reduce((total, row) => total + row[field]!, 0)

/** One statement sees one moment. */
const UNBALANCED = `
  SELECT partner_id FROM balances balance, LATERAL (
    SELECT (SELECT sum(seconds) FROM ledger_entries WHERE partner_id = balance.partner_id) AS booked,
      (SELECT coalesce(sum((state #>> '{session,chargedSeconds}')::int), 0) FROM lessons
        WHERE partner_id = balance.partner_id) AS open) sums
  WHERE booked - open IS DISTINCT FROM seconds OR open <> open_session_seconds OR seconds < 0`

test('reports, late reports, replays, sets, top-ups, refunds and kills race over two instances', async () => {
  const dice = fc.sample(fc.noBias(fc.nat(999_999)), { seed: SEED, numRuns: 20_000 })
  const first = await startService({ database: 'postgres', env: { LESSON_IDLE: `${IDLE}s` } })
  const env = { DATABASE_URL: first.env.DATABASE_URL!, LESSON_IDLE: `${IDLE}s` }
  const instances = [first, await startService({ env })]
  onTestFinished(async () => void (await Promise.all(instances.map((instance) => instance.remove()))))
  const roll = (sides: number) => dice.pop()! % sides
  const seen = { retries: 0, looks: 0, refunds: 0, unbalanced: [] as object[] }

  /** Tries the other instance until one answers, as a platform would. */
  async function send(instance: number, method: string, path: string, body?: object, headers = {}) {
    for (let failures = 0; ; failures++) {
      const { platform } = instances[(instance + failures) % 2]!
      try {
        return { ...(await platform.call(method, path, body, headers)), failures }
      } catch (error) {
        if (!(error instanceof TypeError) || failures > 100) throw error
        seen.retries++
      }
    }
  }

  async function openSchool() {
    const { id, key } = await first.addPartner()
    const path = `/platform/partners/${id}/balance`
    const read = async (what: string) =>
      (await send(0, 'GET', what, undefined, { authorization: `Bearer ${key}` })).body
    const sessions = async () => (await read('/lesson-sessions?limit=1000')).data
    const lessons = LESSONS.map((name) => ({ name, sent: [] as { second: number; people: number }[], counted: 0 }))
    const keyed = new Map<string, number>()
    let books: Books = { balance: null, charged: 0, uncovered: 0, unmetered: 0 }

    const report = (instance: number, name: string, { second, people }: { second: number; people: number }) => {
      const at = new Date(START + second * 1000)
      return send(instance, 'PUT', presencePath(id, name), {
        external_id: null,
        mode: 'full',
        people: BOTH.slice(0, people),
        at,
      })
    }

    // Each caller rolls its dice before it first waits, so the seed fixes what is sent.
    async function goOn(lesson: (typeof lessons)[number]): Promise<Move[]> {
      const plan = [0, 1].map(() => {
        const last = lesson.sent.at(-1) ?? { second: 0, people: 0 }
        const gap = [1, 1, 2, 2, 2, IDLE][roll(6)]!
        const replayed = lesson.sent[roll(lesson.sent.length || 1)]
        const next = { second: last.second + gap, people: [2, 2, 2, 2, 1, 0][roll(6)]! }
        lesson.sent.push(next)
        return { next, replayed, instance: roll(2), use: last.people === 2 && gap < IDLE ? gap : 0 }
      })
      for (const { next, replayed, instance, use } of plan) {
        const copies = [next, next, replayed ?? next].map((one, copy) => report(instance + copy, lesson.name, one))
        expect((await Promise.all(copies)).map(({ status }) => status)).toEqual([200, 200, 200])
        lesson.counted += use
      }
      return plan.map(({ use }) => ({ use }))
    }

    async function set(seconds: number): Promise<Move[]> {
      const { status, failures } = await send(roll(2), 'PUT', path, { seconds })
      expect(status).toBe(200)
      // A set has no key, so one whose answer was lost may have been made as well.
      return Array.from({ length: failures + 1 }, (_, tried) => ({ set: seconds, isInDoubt: tried < failures }))
    }

    async function topUp(idempotency_key: string, seconds: number): Promise<Move[]> {
      const copies = [0, 1].map((instance) => send(instance, 'POST', `${path}/top-ups`, { seconds, idempotency_key }))
      expect((await Promise.all(copies)).map(({ status }) => status)).toEqual([200, 200])
      keyed.set(idempotency_key, seconds)
      return [{ add: seconds }]
    }

    /** Two operators refund the same session in full at once. */
    async function refund({ id: session_id, charged_seconds: seconds }: { id: string; charged_seconds: number }) {
      const keys = [0, 1].map((operator) => `${session_id}/${operator}`)
      const answers = await Promise.all(
        keys.map((idempotency_key, instance) =>
          send(instance, 'POST', `${path}/adjustments`, { seconds, reason: 'No sound', idempotency_key, session_id }),
        ),
      )
      expect(answers.map(({ status }) => status).sort()).toEqual([200, 409])
      keyed.set(keys[answers.findIndex(({ status }) => status === 200)]!, seconds)
      seen.refunds++
      return [{ add: seconds }]
    }

    let refundable: Parameters<typeof refund>[0] | undefined
    async function playRound(round: number) {
      const isMetered = books.balance !== null
      const [sets, topsUp, amount] = [roll(4) === 0 && round > 1, roll(2) === 0, 1 + roll(8)]
      const callers = await Promise.all([
        ...lessons.map(goOn),
        sets || round === 3 ? set(roll(20)) : [],
        topsUp && isMetered ? topUp(`invoice-${round}`, amount) : [],
        refundable ? refund(refundable) : [],
      ])
      const rows = await sessions()
      const now = {
        balance: (await read('/balance')).balance_seconds,
        charged: sum(rows, 'charged_seconds'),
        uncovered: sum(rows, 'uncovered_seconds'),
        unmetered: sum(rows, 'unmetered_seconds'),
      }
      expect(outcomes(books, callers), `round ${round}`).toContainEqual(now)
      books = now
      refundable = rows.find((row: Row) => row.ended_at && row.charged_seconds && !row.refunded_seconds)
    }

    async function closeBooks() {
      const sql = 'SELECT to_json(entry) AS entry FROM ledger_entries entry WHERE partner_id = $1 ORDER BY id'
      const entries = (await query<{ entry: Row }>(env.DATABASE_URL, sql, [id])).map(({ entry }) => entry)
      const booked = entries.filter(({ kind }) => kind === 'lesson')
      const countedIn = (name: string) =>
        sum(
          booked.filter(({ lesson_id }) => lesson_id === name),
          'counted_seconds',
        )
      expect(LESSONS.map(countedIn)).toEqual(lessons.map(({ counted }) => counted))
      expect({
        balance: sum(entries, 'seconds'),
        charged: -sum(booked, 'seconds'),
        uncovered: sum(booked, 'uncovered_seconds'),
        unmetered: sum(booked, 'unmetered_seconds'),
      }).toEqual(books)
      expect(Math.min(books.charged, books.uncovered, books.unmetered)).toBeGreaterThan(0)
      expect(await read('/balance')).toMatchObject({ balance_seconds: books.balance, open_session_seconds: 0 })
      const withKeys = entries
        .filter(({ reference }) => reference)
        .map(({ reference, seconds }) => [reference, seconds])
      expect(withKeys.sort()).toEqual([...keyed].sort())

      const bill = ({ lesson_id, started_at, minutes }: Row) => `${lesson_id} ${Date.parse(started_at!)} ${minutes}`
      const ends = await eventsOf({ get: read } as never, 'lesson.ended')
      expect(booked.map(bill)).toEqual(ends.map(({ data }) => bill(data as Row)))
      expect(new Set(booked.map(({ session_id }) => session_id)).size).toBe(booked.length)
      return booked.filter((one) =>
        booked.some((other) => other !== one && other.lesson_id === one.lesson_id && other.ended_at === one.started_at),
      ).length
    }
    return {
      id,
      playRound,
      closeBooks,
      hasEnded: async () => (await sessions()).every(({ ended_at }: Row) => ended_at),
    }
  }

  const schools = [await openSchool(), await openSchool()]
  const allEnded = () =>
    expect.poll(() => Promise.all(schools.map((one) => one.hasEnded())), { timeout: 120_000 }).not.toContain(false)

  let isOver = false
  onTestFinished(() => void (isOver = true))
  const looking = (async () => {
    for (; !isOver; seen.looks++) {
      seen.unbalanced.push(...(await query(env.DATABASE_URL, UNBALANCED)))
      // While reports of some lesson arrive, the others' silence is no outage.
      await send(0, 'PUT', presencePath(schools[0]!.id, 'empty'), { external_id: null, mode: 'board', people: [] })
      await sleep(25)
    }
  })()

  for (let round = 1; round <= ROUNDS; round++) {
    const playing = Promise.all(schools.map((school) => school.playRound(round)))
    if (round % 6) {
      await playing
      continue
    }
    const victim = (round / 6) % 2
    await Promise.all([playing, sleep(20 + roll(40)).then(instances[victim]!.remove)])
    // The clock ends every session meanwhile, so the next round's reports come late.
    await Promise.all([
      allEnded(),
      round < ROUNDS && startService({ env }).then((again) => (instances[victim] = again)),
    ])
  }
  isOver = true
  await looking

  const resumed = await Promise.all(schools.map((school) => school.closeBooks()))
  expect(seen.unbalanced).toEqual([])
  expect(await succeed(['verify-ledger'], env)).toBe('Partners checked: 2. The books balance.\n')
  // The race must reach the cases that it is meant to.
  expect(Math.min(seen.retries, seen.refunds, seen.looks, resumed[0]! + resumed[1]!)).toBeGreaterThan(0)
}, 300_000)
