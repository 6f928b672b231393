import { afterAll, beforeAll, expect, test } from 'vitest'
import { addHistory, refuseChanges } from '@/e2e/support/history'
import { addCaller, startRuntime } from '@/e2e/support/runtime'
import { applyRetention } from '@/lib/service/retention/apply-retention'
import { db } from '@/lib/system/database'
import { createEndpoint } from '@/lib/webhooks/endpoints/create-endpoint'
import { updateEndpoint } from '@/lib/webhooks/endpoints/update-endpoint'
import { deleteEndpoint } from './delete-endpoint'
import { finishCancellations } from './finish-cancellations'
import { finishRecoveries } from './finish-recoveries'
import { previewRecovery, recoverEndpoint } from './recover-endpoint'

const ALWAYS = new Date(0)
const last_event_id = expect.any(Number)
const { signal } = new AbortController()

let close: () => Promise<void>
beforeAll(async () => void ({ close } = await startRuntime()))
afterAll(() => close())

async function addSchool() {
  const caller = await addCaller()
  const { partnerId } = caller
  const { id } = await createEndpoint(caller, { url: 'https://127.0.0.1:1/' })
  return {
    caller,
    id,
    add: (count: number, status: string, daysAgo = 0) => addHistory(partnerId, id, count, status, daysAgo),
    preview: () => previewRecovery(partnerId, id, ALWAYS),
    recover: (since = ALWAYS) => recoverEndpoint(caller, id, since),
    /** Keeps the request from doing any of the work itself. */
    stall: () => refuseChanges('update', 'deliveries', `OLD.endpoint_id = '${id}'`),
    async tally() {
      const rows = await db().delivery.groupBy({ by: 'status', where: { endpointId: id }, _count: true })
      return Object.fromEntries(rows.map(({ status, _count }) => [status, _count]))
    },
  }
}

/** As if the endpoint's filter had kept those events from it, and has been widened since. */
async function filterOutCancelled(caller, endpointId) {
  await updateEndpoint(caller, endpointId, { event_types: ['lesson.ended'] })
  await db().delivery.deleteMany({ where: { endpointId, status: 'cancelled' } })
  await updateEndpoint(caller, endpointId, { event_types: null })
}

test('events from before the endpoint count, and so do later ones that it has not got', async () => {
  const { caller, add } = await addSchool()
  await add(3, 'delivered')
  const { id } = await createEndpoint(caller, { url: 'https://127.0.0.1:2/' })
  for (const [count, status] of [
    [40, 'delivered'],
    [5, 'undelivered'],
    [2, 'pending'],
    [1, 'cancelled'],
  ])
    await addHistory(caller.partnerId, id, count, status)
  expect(await previewRecovery(caller.partnerId, id, ALWAYS)).toEqual({ count: 11, pending: 2, last_event_id })
})

test('the count is what two racing jobs queue', async () => {
  const { caller, id, add, preview, recover, stall, tally } = await addSchool()
  await add(1500, 'delivered')
  await add(1200, 'undelivered')
  await add(7, 'pending')
  await add(300, 'cancelled')
  await filterOutCancelled(caller, id)
  expect(await preview()).toEqual({ count: 1507, pending: 7, last_event_id })

  const allow = await stall()
  expect(await recover()).toEqual({ count: 1507 })
  await add(5, 'undelivered')
  expect(await preview()).toEqual({ count: 1512, pending: 1507, last_event_id })
  await allow()
  await Promise.all([finishRecoveries(signal), finishRecoveries(signal)])
  expect(await tally()).toEqual({ delivered: 1500, pending: 1507, undelivered: 5 })
})

test('a recovery sends the events that were counted, and its progress is of those alone', async () => {
  const { caller, id, add, preview, tally } = await addSchool()
  await add(7, 'undelivered')
  const { last_event_id } = await preview()
  await add(30, 'undelivered')
  expect(await recoverEndpoint(caller, id, ALWAYS, { last_event_id })).toEqual({ count: 7 })
  expect(await tally()).toEqual({ pending: 7, undelivered: 30 })
  await add(5, 'pending')
  const progress = await previewRecovery(caller.partnerId, id, ALWAYS, { last_event_id })
  expect(progress).toEqual({ count: 7, pending: 7, last_event_id })
})

test('one of missed events alone sends no other, and takes nothing from a wider one', async () => {
  const { caller, id, add, recover, stall, tally } = await addSchool()
  await add(2, 'undelivered')
  await add(3, 'cancelled')
  await add(4, 'undelivered')
  await filterOutCancelled(caller, id)
  const recoverMissed = () => recoverEndpoint(caller, id, ALWAYS, { only_missed: true })
  expect(await recoverMissed()).toEqual({ count: 6 })
  expect(await tally()).toEqual({ pending: 6 })

  await add(1, 'undelivered')
  const allow = await stall()
  await recover()
  expect(await recoverMissed()).toEqual({ count: 1 })
  await allow()
  await finishRecoveries(signal)
  expect(await tally()).toEqual({ pending: 10 })
})

test('asking again piles up no work, and drops none of what was asked before', async () => {
  const { id, add, recover, stall, tally } = await addSchool()
  await add(3, 'undelivered', 5)
  await add(4, 'undelivered')
  const allow = await stall()
  await recover()
  for (let again = 0; again < 3; again++) expect(await recover(new Date(Date.now() - 86_400_000))).toEqual({ count: 4 })
  expect(await db().recovery.count({ where: { endpointId: id } })).toBe(2)
  await allow()
  await finishRecoveries(signal)
  expect(await tally()).toEqual({ pending: 7 })
})

test('retention spares the events that a recovery has still to queue', async () => {
  const { add, recover, stall, tally } = await addSchool()
  await add(2, 'undelivered', 50)
  await add(3, 'undelivered', 40)
  const allow = await stall()
  expect(await recover(new Date(Date.now() - 45 * 86_400_000))).toEqual({ count: 3 })
  await allow()
  await applyRetention(() => false)
  await finishRecoveries(signal)
  expect(await tally()).toEqual({ pending: 3 })
})

test("an endpoint's deletion ends its recovery", async () => {
  const { caller, id, add, recover, stall, tally } = await addSchool()
  await add(3, 'undelivered')
  await add(2, 'pending')
  const allow = await stall()
  await recover()
  await allow()
  await deleteEndpoint(caller, id)
  await finishCancellations(signal)
  await finishRecoveries(signal)
  expect(await tally()).toEqual({ cancelled: 2, undelivered: 3 })
})

test('a recovery or deletion that cannot commit leaves nothing behind', async () => {
  const { caller, id, add, preview, recover, tally } = await addSchool()
  await add(600, 'undelivered')
  await add(600, 'pending')
  const allow = await refuseChanges('insert', 'audit_entries', 'true')
  await expect(recover()).rejects.toThrow('refused by the test')
  await expect(deleteEndpoint(caller, id)).rejects.toThrow('refused by the test')
  await allow()
  await finishCancellations(signal)
  await finishRecoveries(signal)
  expect(await tally()).toEqual({ pending: 600, undelivered: 600 })
  expect(await preview()).toEqual({ count: 1200, pending: 600, last_event_id })
})
