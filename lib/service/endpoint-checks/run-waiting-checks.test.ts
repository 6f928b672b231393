import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest'
import { addSchool } from '@/e2e/support/in-process-school'
import { answering, verifying } from '@/e2e/support/receiver-answers'
import { startRuntime } from '@/e2e/support/runtime'
import { db } from '@/lib/system/database'
import { createEndpoint } from '@/lib/webhooks/endpoints/create-endpoint'
import { updateEndpoint } from '@/lib/webhooks/endpoints/update-endpoint'
import { erasePartner } from '../partners/erase-partner'
import { leaseNextCheck, MOST_CHECKS_AT_ONCE } from './lease-checks'
import { countChecks, listChecks } from './list-checks'
import { dropWaitingChecks, queueChecks } from './queue-checks'
import { runWaitingChecks } from './run-waiting-checks'

let opened: Awaited<ReturnType<typeof startRuntime>>
beforeAll(async () => void (opened = await startRuntime()))
afterAll(() => opened.close())
beforeEach(async () => void (await db().endpoint.updateMany({ data: { deletedAt: new Date() } })))

const runAll = () => runWaitingChecks(new AbortController().signal)

test('says who accepts our signature, paused or not, and draws no event id', async () => {
  const [good, wrong] = [await addSchool(), await addSchool(verifying('another-secret-altogether'))]
  const [open, broken, erased] = [await addSchool(), await addSchool(answering(500)), await addSchool()]
  good.receiver.respond(verifying(good.endpoint.secret))
  await updateEndpoint(good.caller, good.endpoint.id, { paused: true })
  const [before] = await open.publish()

  expect(await queueChecks(false)).toMatchObject({ waiting: 5 })
  await erasePartner(erased.caller)
  await runAll()

  const first = await listChecks({ limit: 3 })
  const second = await listChecks({ limit: 3, cursor: first.next_cursor! })
  expect([...first.data, ...second.data]).toMatchObject([
    { endpoint_id: wrong.endpoint.id, verdict: 'refuses', failures: [{ code: 'rejected' }] },
    { endpoint_id: broken.endpoint.id, verdict: 'unclear', failures: [{ code: 'server_error' }] },
    { endpoint_id: open.endpoint.id, verdict: 'accepts_anything' },
    { endpoint_id: good.endpoint.id, verdict: 'accepts', paused: true, failures: [] },
  ])
  expect(second.next_cursor).toBeNull()
  expect(erased.receiver.requests).toEqual([])
  expect((await open.publish())[0]!.id).toBe(before!.id + 1)
  for (const { event } of good.receiver.requests) {
    expect(event.id).toBeGreaterThan(-(2 ** 31))
    expect(event.id).toBeLessThan(-(2 ** 30))
  }

  wrong.receiver.respond(verifying(wrong.endpoint.secret))
  expect(await queueChecks(true)).toMatchObject({ waiting: 3, accepts: 1 })
  await runAll()
  expect(await countChecks()).toEqual({ refuses: 0, unclear: 1, accepts_anything: 1, accepts: 2, waiting: 0 })
})

test('a stop, and the lease of an instance that died, lose no check', async () => {
  const { receiver, endpoint } = await addSchool(() => {})
  await queueChecks(false)
  const stop = new AbortController()
  onTestFinished(() => stop.abort())
  const stopped = runWaitingChecks(stop.signal)
  await expect.poll(() => receiver.requests.length).toBe(1)
  stop.abort()
  await stopped

  expect(await leaseNextCheck([])).toBe(endpoint.id)
  expect(await leaseNextCheck([])).toBeUndefined()
  await db().endpointCheck.update({ where: { endpointId: endpoint.id }, data: { leasedUntil: new Date(0) } })
  receiver.respond(verifying(endpoint.secret))
  await runAll()
  expect(await countChecks()).toMatchObject({ accepts: 1, waiting: 0 })
})

test('over all instances, a server gets one check at a time, and only so many run', async () => {
  const { caller } = await addSchool()
  const add = (url: string) => createEndpoint(caller, { url })
  const leaseAll = async () => {
    await queueChecks(false)
    return (await Promise.all(Array.from({ length: 15 }, () => leaseNextCheck([])))).filter(Boolean)
  }
  for (const path of ['a', 'b', 'c']) await add(`https://localhost:1/${path}`)
  expect(await leaseAll()).toHaveLength(2)

  await dropWaitingChecks()
  expect(await countChecks()).toMatchObject({ waiting: 0 })
  for (let port = 2; port < 14; port++) await add(`https://localhost:${port}/`)
  expect(await leaseAll()).toHaveLength(MOST_CHECKS_AT_ONCE)
})
