import fc from 'fast-check'
import { expect, onTestFinished, test } from 'vitest'
import { apiClient } from '../support/api'
import { joinOf, ORDER_WITNESS } from '../support/order'
import { query } from '../support/postgres'
import { startReceiver } from '../support/receiver'
import { startService } from '../support/service'
import { waitFor } from '../support/wait'

const SEED = Number(process.env.SEED ?? 14)
const ROUNDS = 16
const PER_SECOND = 100

test('on two instances, through failures, a kill, resends, recoveries and switching, order and rate hold', async () => {
  const dice = fc.sample(fc.noBias(fc.nat()), { seed: SEED, numRuns: 1000 })
  let rolls = 0
  const roll = (sides: number) => dice[rolls++ % dice.length] % sides

  // /steady is always ordered, so its receiver can judge: nothing comes before the earlier ones were answered 2xx.
  const [taken, tries, arrivals] = [new Set<number>(), new Map<string, number>(), []]
  const receiver = await startReceiver(({ path, event }, response) => {
    const number = tries.set(path + event.id, (tries.get(path + event.id) ?? 0) + 1).get(path + event.id)
    const die = dice[(event.id * 7 + number) % dice.length]
    const fails = number < 3 && die % 3 === 0
    if (path === '/steady') arrivals.push({ event, taken: new Set(taken) })
    setTimeout(() => {
      if (!fails && path === '/steady') taken.add(event.id)
      response.writeHead(fails ? 500 : 204).end()
    }, die % 40)
  })
  const first = await startService({ database: 'postgres', env: { RETRY_SCHEDULE: '40ms,40ms,40ms' } })
  const { env } = first
  let instances = [first, await startService({ env })]
  onTestFinished(() => Promise.all([receiver.close(), ...instances.map(({ remove }) => remove())]))
  const sql = (text: string, values?: unknown[]) => query(env.DATABASE_URL, text, values)
  await sql(ORDER_WITNESS.join(';'))

  const { id: partnerId, key } = await first.addPartner()
  const api = () => apiClient(instances[roll(2)].url, key)
  const add = (path: string, more = {}) =>
    api().post('/endpoints', { url: new URL(path, receiver.url), ordered: true, ...more })
  const [steady, switched] = [await add('/steady', { max_per_second: PER_SECOND }), await add('/switched')]
  const events = []
  for (let round = 0; round < ROUNDS; round++) {
    const batch = Array.from({ length: 5 }, () => joinOf(partnerId, `lesson-${roll(5)}`))
    events.push(...(await instances[roll(2)].platform.post('/platform/events/batch', { events: batch })).events)
    const { data } = await api().get(`/deliveries?endpoint_id=${switched.id}&limit=20`)
    await api().post(`/deliveries/${data[roll(data.length)].id}/resend`)
    await api().call('POST', `/deliveries/${data[roll(data.length)].id}/skip`)
    if (round % 4 === 1) await api().post(`/endpoints/${switched.id}/recover`, { since: '2020-01-01T00:00:00Z' })
    await api().patch(`/endpoints/${switched.id}`, { ordered: round % 5 !== 2 })
    if (round !== ROUNDS / 2) continue
    await Promise.all(instances.map(({ stop }) => stop('SIGKILL')))
    // Their leases would take 20 s to run out.
    await sql('UPDATE leases SET expires_at = now()')
    instances = await Promise.all(instances.map(() => startService({ env })))
  }
  await api().post(`/endpoints/${switched.id}/recover`, { since: '2020-01-01T00:00:00Z' })
  const unfinished = `SELECT FROM deliveries WHERE status = 'pending' OR NOT ever_delivered`
  await waitFor('every event to be delivered to both', async () => !(await sql(unfinished)).length)

  expect(await sql('SELECT * FROM witnessed WHERE ahead_of IS NOT NULL')).toEqual([])
  expect((await sql('SELECT FROM witnessed WHERE endpoint_id = $1', [switched.id])).length).toBeGreaterThan(ROUNDS)
  const isAhead = (other, { event, taken }) =>
    other.data.lesson_id === event.data.lesson_id && other.id < event.id && !taken.has(other.id)
  expect(arrivals.filter((arrival) => events.some((other) => isAhead(other, arrival)))).toEqual([])
  expect(taken.size).toBe(events.length)
  const [{ gap }] = await sql(
    `SELECT min(date_part('epoch', gap)) * 1000 AS gap FROM (
      SELECT started_at - lag(started_at) OVER (ORDER BY started_at) AS gap
      FROM attempts JOIN deliveries ON id = delivery_id WHERE endpoint_id = $1) gaps`,
    [steady.id],
  )
  // Starts are stored in whole milliseconds.
  expect(gap + 1).toBeGreaterThanOrEqual(1000 / PER_SECOND)
})
