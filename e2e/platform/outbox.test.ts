import { randomUUID } from 'node:crypto'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { openBooks } from '@/lib/metering/ledger/open-books'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { createPlatformKey, findPlatformActor } from '@/lib/partners/platform-keys'
import { requireReceiverId } from '@/lib/partners/platform-receiver'
import { requirePartnerId } from '@/lib/partners/find-partner'
import { putPartner } from '@/lib/partners/put-partner'
import type { Caller } from '@/lib/partners/record-audit'
import { platformByWebhook } from '@/lib/people/alerts/audiences'
import { raiseAlerts } from '@/lib/people/alerts/raise-alerts'
import { erasePartner } from '@/lib/service/partners/erase-partner'
import { finishErasures } from '@/lib/service/partners/finish-erasures'
import { db } from '@/lib/system/database'
import { emptyOutbox } from '@/lib/webhooks/events/platform-outbox'
import { listEvents } from '@/lib/webhooks/events/read-events'
import { addCaller, PLATFORM, startRuntime } from '../support/runtime'

let opened: Awaited<ReturnType<typeof startRuntime>>
beforeAll(async () => {
  opened = await startRuntime()
  await requireReceiverId('@platform')
})
afterAll(() => opened.close())

const { signal } = new AbortController()

const setBalances = ({ partnerId, actor }: Caller, steps: number[], kind: 'set' | 'opening' = 'set', then = () => {}) =>
  withPartnerLock(partnerId, async (tx) => {
    const books = await openBooks(tx, [partnerId])
    for (const seconds of steps) books.post(partnerId, { kind, seconds, actor })
    await books.save()
    then()
  })

async function heardOf(partnerId: string) {
  await Promise.all([emptyOutbox(), emptyOutbox(), emptyOutbox()])
  const { data } = await listEvents('@platform', { after: 0, limit: 1000 })
  return data.filter(({ data }) => data.partner_id === partnerId)
}
const typesHeardOf = async (partnerId: string) => (await heardOf(partnerId)).map(({ type }) => type.split('_')[1])

test('racing jobs make each event once, in the order of its causes, over several parts', async () => {
  const caller = await addCaller()
  await setBalances(caller, Array(80).fill([0, 7200]).flat())
  expect(await typesHeardOf(caller.partnerId)).toEqual(Array(80).fill(['low', 'exhausted', 'restored']).flat())
})

test('a cause that is rolled back, or an opening balance, makes no event', async () => {
  const caller = await addCaller()
  const fail = () => {
    throw new Error('undone')
  }
  await expect(setBalances(caller, [0], 'set', fail)).rejects.toThrow('undone')
  await setBalances(caller, [0], 'opening')
  expect(await heardOf(caller.partnerId)).toEqual([])
  expect(await db().event.count({ where: { partnerId: caller.partnerId } })).toBe(0)
})

test("a cause does not wait for the platform's lock, and a job that dies midway loses nothing", async () => {
  const caller = await addCaller()
  const holder = await opened.pool.connect()
  onTestFinished(() => holder.release(true))
  await holder.query(`BEGIN; SELECT FROM partners WHERE id = '@platform' FOR UPDATE`)
  await setBalances(caller, [0])
  await holder.query('ROLLBACK')

  // The job has taken its rows by the time that it waits to store their events.
  await holder.query('BEGIN; LOCK TABLE events')
  const dying = expect(emptyOutbox()).rejects.toThrow()
  const endWaiter = `SELECT pg_terminate_backend(pid) FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))`
  await expect.poll(async () => (await holder.query(endWaiter)).rowCount).toBe(1)
  await dying
  await holder.query('ROLLBACK')
  expect(await typesHeardOf(caller.partnerId)).toEqual(['low', 'exhausted'])
})

test('erasing a partner erases what the platform was told of it, and its id inherits nothing', async () => {
  const [caller, other] = [await addCaller(), await addCaller()]
  const id = caller.partnerId
  for (const each of [caller, other]) await setBalances(each, [0])
  await emptyOutbox()
  await setBalances(caller, [60])
  await erasePartner({ partnerId: id, actor: PLATFORM })
  await putPartner(PLATFORM, id, 'The next school')
  await setBalances({ ...caller, partnerId: await requirePartnerId(id) }, [30])
  await emptyOutbox()
  await finishErasures(signal)
  expect(await heardOf(id)).toMatchObject([{ type: 'partner.balance_low', data: { balance_seconds: 30 } }])
  expect(await typesHeardOf(other.partnerId)).toEqual(['low', 'exhausted'])
})

test('with no mail server and nobody to mail, the platform hears when an outage begins and ends', async () => {
  const { partnerId } = await addCaller()
  const began = Math.floor(Date.now() / 1000) * 1000
  const after = (minutes: number) => new Date(began + minutes * 60_000)
  const runAt = (minutes: number) =>
    Promise.all([1, 2].map(() => raiseAlerts(platformByWebhook, after(minutes), signal)))
  const failing = { url: 'https://school.test/hook', maxInFlight: 1, failingSince: after(0) }
  const { id } = await db().endpoint.create({ data: { ...failing, id: randomUUID(), partnerId } })
  await db().endpoint.create({ data: { ...failing, id: randomUUID(), partnerId: '@platform' } })

  await runAt(14)
  expect(await heardOf(partnerId)).toEqual([])
  await runAt(15)
  await runAt(600)
  await db().endpoint.update({ where: { id }, data: { failingSince: null, lastDeliveredAt: after(601) } })
  await runAt(602)
  await runAt(603)

  const failing_since = after(0).toISOString().replace('.000Z', '+00:00')
  const data = { partner_id: partnerId, endpoint_id: id, url: failing.url, failing_since }
  expect((await heardOf(partnerId)).map(({ type, data }) => ({ type, data }))).toEqual([
    { type: 'partner.endpoint_failing', data },
    { type: 'partner.endpoint_recovered', data },
  ])
  expect(await heardOf('@platform')).toEqual([])
  expect(await db().mail.count()).toBe(0)
})

test('a platform key is asked of the database once a second, not once a call', async () => {
  const { key } = await createPlatformKey({ kind: 'operator', name: '' }, { name: 'Video' })
  const clock = vi.spyOn(performance, 'now').mockReturnValue(performance.now())
  onTestFinished(() => clock.mockRestore())
  const actor = await findPlatformActor(key)
  await db().platformKey.deleteMany()
  expect([actor?.kind, await findPlatformActor(key)]).toEqual(['platform', actor])
  clock.mockReturnValue(performance.now() + 1001)
  expect(await findPlatformActor(key)).toBeNull()
})
