import { beforeAll, expect, test } from 'vitest'
import { addHistory } from '@/e2e/support/history'
import { addSchool } from '@/e2e/support/in-process-school'
import { answering } from '@/e2e/support/receiver-answers'
import { startRuntime } from '@/e2e/support/runtime'
import { limits } from '@/lib/contract/limits'
import { getOverview, getPartner, listPartners } from '@/lib/service/partners/partner-health'
import { applyRetention } from '@/lib/service/retention/apply-retention'
import { db } from '@/lib/system/database'
import { getDelivery } from '../deliveries/get-delivery'
import { recoverEndpoint } from '../deliveries/recover-endpoint'
import { resendDelivery } from '../deliveries/resend-delivery'
import { workEndpoint } from '../deliveries/work-endpoint'
import { sendTestEvent } from '../events/send-test-event'
import { getEndpoint } from './read-endpoints'
import { updateEndpoint } from './update-endpoint'

const DAY = 86_400_000
const { signal } = new AbortController()

beforeAll(async () => (await startRuntime({ env: { RETRY_SCHEDULE: '1ms' } })).close)

async function watchSchool() {
  const school = await addSchool(answering(500))
  const { caller, endpoint } = school
  const health = async () => (await getEndpoint(caller.partnerId, endpoint.id)).health
  /** The health once nothing waits. */
  async function settled() {
    while ((await health()).pending) await workEndpoint(endpoint.id, { signal, pollMs: 50 }).done
    return health()
  }
  return { ...school, partnerId: caller.partnerId, id: endpoint.id, health, settled }
}

test('events that ran out of attempts stay missed while new ones arrive, until they are recovered', async () => {
  const { caller, partnerId, id, receiver, publish, deliveries, settled } = await watchSchool()
  const lost = await publish(3)
  await settled()
  receiver.respond()
  await publish()
  const { status, missed } = await settled()
  const { accepted_at: since } = await getDelivery(partnerId, Number((await deliveries())[0]!.id))
  expect([status, missed]).toMatchObject(['healthy', { count: 3, since, last_event_id: lost[2]!.id }])
  expect(Date.parse(missed!.first_erased_at) - Date.parse(since)).toBe(30 * DAY)
  expect((await listPartners({ cursor: 0, limit: 1 })).data).toMatchObject([{ id: partnerId, missed: { count: 3 } }])

  const bounds = { last_event_id: missed!.last_event_id, only_missed: true }
  expect(await recoverEndpoint(caller, id, new Date(since), bounds)).toEqual({ count: 3 })
  expect([(await settled()).missed, (await getPartner(partnerId)).missed]).toEqual([null, null])
})

test('a failed resend misses nothing', async () => {
  const { partnerId, receiver, publish, deliveries, settled } = await watchSchool()
  receiver.respond()
  await publish()
  await settled()
  receiver.respond(answering(500))
  const id = Number((await deliveries())[0]!.id)
  await resendDelivery(partnerId, id)
  expect((await settled()).missed).toBeNull()
  expect(await getDelivery(partnerId, id)).toMatchObject({ status: 'undelivered', ever_delivered: true })
})

test('the count follows the filter and retention, and stops at its limit', async () => {
  const { caller, partnerId, id, health } = await watchSchool()
  await addHistory(partnerId, id, 2, 'undelivered', 31)
  await addHistory(partnerId, id, 5, 'undelivered', 1)
  await updateEndpoint(caller, id, { event_types: ['lesson.ended'] })
  expect([(await health()).missed, (await getPartner(partnerId)).missed]).toEqual([null, null])
  await updateEndpoint(caller, id, { event_types: ['*'] })
  expect((await health()).missed).toMatchObject({ count: 7 })
  await applyRetention(() => false)
  const { count, since } = (await health()).missed!
  expect([count, Math.round((Date.now() - Date.parse(since)) / DAY)]).toEqual([5, 1])
  await addHistory(partnerId, id, limits.backlogCount, 'undelivered')
  expect((await health()).missed).toMatchObject({ count: limits.backlogCount, since })
})

test('a failed test is shown, raises no alarm, and hides none', async () => {
  const { partnerId, id, publish, settled } = await watchSchool()
  const failingBefore = (await getOverview()).failing_partners
  await sendTestEvent(partnerId, {})
  expect(await settled()).toMatchObject({ status: 'idle', failing_since: null, last_status_code: 500, missed: null })
  expect(await db().endpoint.findUnique({ where: { id } })).toMatchObject({ lastUndeliveredAt: null })
  expect([(await getPartner(partnerId)).status, (await getOverview()).failing_partners]).toEqual([
    'idle',
    failingBefore,
  ])

  await publish()
  const { failing_since } = await settled()
  await sendTestEvent(partnerId, {})
  expect(await settled()).toMatchObject({ status: 'failing', failing_since, missed: { count: 1 } })
})

test('a new URL is not healthy until it has taken an event', async () => {
  const { caller, partnerId, id, receiver, settled } = await watchSchool()
  receiver.respond()
  const statuses = async () => [(await settled()).status, (await getPartner(partnerId)).status]
  for (const url of [receiver.url, `${receiver.url}/new`]) {
    await updateEndpoint(caller, id, { url })
    expect(await statuses()).toEqual(['idle', 'idle'])
    await sendTestEvent(partnerId, {})
    expect(await statuses()).toEqual(['healthy', 'healthy'])
  }
})
