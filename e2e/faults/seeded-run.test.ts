import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { joined } from '../support/api'
import { query, startPostgres } from '../support/postgres'
import { startReceiver, verifiesWithStripe, type Received } from '../support/receiver'
import { startService, type Service } from '../support/service'
import { waitFor } from '../support/wait'
import { retryCall } from './retry-call'

const SEED = Number(process.env.FAULT_SEED ?? 1)
const PARTNERS = 10
const BATCH = 50
const FAULTS = [
  'kill one',
  'kill one',
  'kill one',
  'kill both',
  'crash PostgreSQL',
  'crash PostgreSQL',
  'stall',
  'deploy',
]
const EVENTS = 20_000
const PER_ROUND = EVENTS / FAULTS.length

const draw = <Value>(values: fc.Arbitrary<Value>, count: number) =>
  fc.sample(fc.noBias(values), { seed: SEED, numRuns: count })
const anyPartner = fc.nat(PARTNERS - 1)
const [order] = draw(fc.shuffledSubarray(FAULTS, { minLength: FAULTS.length }), 1)
const rounds = draw(
  fc.record({
    afterArrivals: fc.integer({ min: 50, max: PER_ROUND / 4 }),
    victim: fc.nat(1),
    rotated: anyPartner,
    overlap: fc.constantFrom(0, 3600),
    paused: anyPartner,
  }),
  FAULTS.length,
)
/** Each event's partner, and whether the receiver answers its first request with a 500. */
const plan = draw(fc.record({ owner: anyPartner, refusedOnce: fc.nat(19).map((value) => value === 0) }), EVENTS)

test(`the books balance after ${EVENTS} events under faults, seed ${SEED}`, { timeout: 900_000 }, async () => {
  const postgres = await startPostgres()
  onTestFinished(postgres.remove)
  // Two attempts in all, of which the receiver takes at most one: a fault of ours that cost another would lose an event.
  const env = { DATABASE_URL: postgres.url, RETRY_SCHEDULE: '100ms', DELIVERY_TIMEOUT: '8s', LOG_LEVEL: 'error' }
  const instances: Service[] = await Promise.all([startService({ env }), startService({ env })])
  onTestFinished(async () => void (await Promise.all(instances.map(({ remove }) => remove()))))
  const urls = () => instances.map(({ url }) => url)
  const startAgain = async (place: number) => (instances[place] = await startService({ env: instances[place]!.env }))

  const refused = new Set<number>()
  const taken = new Map<number, number>()
  let held: { id: number; answer(): void }[] | undefined
  const planOf = ({ event }: Received) => plan[Number(event.data.lesson_id)]!
  const receiver = await startReceiver((request, response) => {
    const { id } = request.event
    const refuse = planOf(request).refusedOnce && !refused.has(id)
    if (refuse) refused.add(id)
    else taken.set(id, (taken.get(id) ?? 0) + 1)
    const answer = () => void response.writeHead(refuse ? 500 : 204).end()
    if (held) held.push({ id, answer })
    else answer()
  })
  onTestFinished(receiver.close)

  const schools = await Promise.all(
    Array.from({ length: PARTNERS }, async (_, number) => {
      const { id, key, api } = await instances[0]!.addPartner()
      const endpoint = await api.post('/endpoints', { url: `${receiver.url}/${number}`, max_in_flight: 25 })
      const call = (method: string, path: string, body: object) =>
        retryCall(urls, method, `/endpoints/${endpoint.id}${path}`, body, key)
      return { id, call, secrets: [endpoint.secret as string], overlapping: false }
    }),
  )

  const accepted = new Map<number, string>()
  async function publish(from: number) {
    let next = from
    async function publisher() {
      while (next < from + PER_ROUND) {
        const first = (next += BATCH) - BATCH
        const events = plan
          .slice(first, first + BATCH)
          .map(({ owner }, offset) => joined(schools[owner]!.id, { lesson_id: String(first + offset) }))
        const answer = await retryCall(urls, 'POST', '/platform/events/batch', { events })
        for (const event of answer.events) accepted.set(event.id, JSON.stringify(event))
      }
    }
    await Promise.all([publisher(), publisher()])
  }

  let resume: () => Promise<unknown>

  /** Holds back the receiver's answers until the fault has struck, so that it surely cuts into attempts. */
  async function strikeMidAttempt(strike: () => unknown) {
    const caught: NonNullable<typeof held> = (held = [])
    // However fast the rest has gone, the paused endpoint has work left.
    await resume()
    await waitFor('an attempt', () => caught.length)
    await strike()
    held = undefined
    for (const { answer } of caught) answer()
    return caught
  }

  async function stall(victim: number) {
    // Alone, the victim is surely the one that holds the leases.
    await instances[1 - victim]!.stop()
    const caught = await strikeMidAttempt(() => instances[victim]!.child.kill('SIGSTOP'))
    await startAgain(1 - victim)
    const ids = caught.map(({ id }) => id)
    const owed = `SELECT FROM deliveries WHERE event_id = ANY($1) AND status = 'pending'`
    await waitFor('the other instance to take over', async () => !(await query(postgres.url, owed, [ids])).length)
    instances[victim]!.child.kill('SIGCONT')
  }

  const faults: Record<string, (victim: number) => Promise<unknown>> = {
    'kill one': (victim) => strikeMidAttempt(() => instances[victim]!.stop('SIGKILL')).then(() => startAgain(victim)),
    'kill both': () =>
      strikeMidAttempt(() => Promise.all(instances.map(({ stop }) => stop('SIGKILL')))).then(() =>
        Promise.all([0, 1].map(startAgain)),
      ),
    'crash PostgreSQL': () => strikeMidAttempt(postgres.crash).then(postgres.start),
    deploy: (victim) => instances[victim]!.stop().then(() => startAgain(victim)),
    stall,
  }

  for (const [number, round] of rounds.entries()) {
    const [paused, rotated] = [schools[round.paused]!, schools[round.rotated]!]
    const fault = order![number]!
    await paused.call('PATCH', '', { paused: true })
    const strikeAt = receiver.requests.length + round.afterArrivals
    const publishing = publish(number * PER_ROUND)
    await waitFor('arrivals', () => receiver.requests.length >= strikeAt)
    const overlap = rotated.overlapping ? 0 : round.overlap
    rotated.overlapping = overlap > 0
    rotated.secrets.push((await rotated.call('POST', '/rotate-secret', { overlap_seconds: overlap })).secret)
    resume = () => paused.call('PATCH', '', { paused: false })
    await faults[fault]!(round.victim)
    await resume()
    await publishing
  }

  const pending = () => query(postgres.url, `SELECT FROM deliveries WHERE status = 'pending' LIMIT 1`)
  await waitFor('the backlog to drain', async () => !(await pending()).length, 300_000)

  expect(accepted.size).toBe(EVENTS)
  expect([...accepted.keys()].filter((id) => !taken.has(id))).toEqual([])
  const wrong = receiver.requests.filter((request) => {
    const { owner } = planOf(request)
    return (
      request.body.toString() !== accepted.get(request.event.id) ||
      request.path !== `/hook/${owner}` ||
      !schools[owner]!.secrets.some((secret) => verifiesWithStripe(request, secret))
    )
  })
  expect(wrong).toEqual([])
  const books = await query<{ id: string; status: string; answers: (number | null)[]; counted: number }>(
    postgres.url,
    `SELECT event_id AS id, status, attempt_count AS counted,
       ARRAY(SELECT status_code FROM attempts WHERE delivery_id = deliveries.id ORDER BY number) AS answers
     FROM deliveries`,
  )
  expect(books).toHaveLength(EVENTS)
  const unbalanced = books.filter(({ id, status, answers, counted }) => {
    const fair = refused.has(Number(id)) ? ['204', '500,204'] : ['204']
    return status !== 'delivered' || counted !== answers.length || !fair.includes(answers.join())
  })
  expect(unbalanced).toEqual([])
  // The faults did cut into attempts, which were then made again.
  expect([...taken.values()].filter((times) => times > 1).length).toBeGreaterThan(0)
})
