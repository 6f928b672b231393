import { afterEach, beforeAll, expect, test, vi } from 'vitest'
import { ROUNDS_PER_RUN } from '@/inngest/endpoint-function'
import { noteWakes } from '@/inngest/note-wakes'
import { beginStep, endStep } from '@/inngest/own-endpoint'
import { wakeEvent } from '@/inngest/wake-event'
import { erasePartner } from '@/lib/service/partners/erase-partner'
import { db } from '@/lib/system/database'
import { addSchool } from '../support/in-process-school'
import { inngestOnTestEngine, type WakeEvent } from '../support/inngest-test-engine'
import type { Handler } from '../support/receiver'
import { startRuntime } from '../support/runtime'

// A sleep takes no time here: whatever was waiting falls due instead.
const makeAllDue = () =>
  db().delivery.updateMany({ where: { status: 'pending' }, data: { nextAttemptAt: new Date(0) } })
const wait = vi.fn<(ms: number) => Promise<unknown>>(makeAllDue)
const engine = inngestOnTestEngine({ wait })
const fail: Handler = (_request, response) => response.writeHead(500).end()
const sentFor = (endpointId: string) =>
  engine.send.mock.calls
    .flat(2)
    .flatMap((event) => ((event as WakeEvent).data.endpointId === endpointId ? (event as WakeEvent) : []))
const wakeOf = async (endpointId: string) => (await noteWakes([endpointId]))[0]

beforeAll(async () => {
  const RETRY_SCHEDULE = `30s,2m,${'1h,'.repeat(ROUNDS_PER_RUN)}`
  return (await startRuntime({ engine, env: { RETRY_SCHEDULE, LOG_LEVEL: 'silent' } })).close
})
afterEach(() => void wait.mockClear())

test('retries wait in step.sleep, and a long run hands over before the step limit', async () => {
  const { endpoint, publish, states } = await addSchool(fail)
  await publish()
  await expect.poll(states).toEqual([`undelivered ${ROUNDS_PER_RUN + 3}`])
  const halfMinutes = wait.mock.calls.slice(0, 3).map(([ms]) => Math.ceil(ms / 30_000))
  expect(halfMinutes).toEqual([1, 4, 120])
  expect(sentFor(endpoint.id)).toEqual(
    [0, ROUNDS_PER_RUN].map((steps) => wakeEvent({ endpointId: endpoint.id, lane: 'prompt', steps })),
  )
})

test('a run moves to the slow lane when its endpoint times out, and back when it answers', async () => {
  const { endpoint, receiver, publish, states } = await addSchool((_request, response) =>
    response.writeHead(receiver.requests.length < 3 ? 500 : 204).end(),
  )
  wait.mockImplementationOnce(async () => {
    await db().endpoint.update({ where: { id: endpoint.id }, data: { timeoutsInARow: 1 } })
  })
  await publish()
  await expect.poll(states).toEqual(['delivered 3'])
  expect(sentFor(endpoint.id).map(({ data }) => data.lane)).toEqual(['prompt', 'slow', 'prompt'])
})

test('a run that wakes to find a newer owner ends', async () => {
  const { endpoint, receiver, publish } = await addSchool(fail)
  engine.send.mockResolvedValueOnce({ ids: [] })
  await publish()
  await expect.poll(() => sentFor(endpoint.id)).toHaveLength(1)
  wait.mockImplementationOnce(async () => {
    await beginStep((await wakeOf(endpoint.id))!, 'newer', 60_000)
    await makeAllDue()
  })
  expect(await engine.runFor(sentFor(endpoint.id)[0]!)).not.toHaveProperty('error')
  expect(wait).toHaveBeenCalledOnce()
  expect(receiver.requests).toHaveLength(1)
})

test('of the runs that one wake starts, only one gets the endpoint', async () => {
  const { endpoint } = await addSchool()
  const wake = (await wakeOf(endpoint.id))!
  const begun = await Promise.all(['a', 'b', 'c', 'd'].map((runId) => beginStep(wake, runId, 60_000)))
  expect(begun.filter((steps) => steps !== null)).toEqual([1])
})

test('a second wake is skipped until a step begins or some time passes', async () => {
  const { id } = (await addSchool()).endpoint
  const wokenAt = (seconds: number) =>
    db().endpointRun.update({ where: { endpointId: id }, data: { wokenAt: new Date(Date.now() + seconds * 1000) } })
  const wake = (await wakeOf(id))!
  await wokenAt(60)
  expect(await wakeOf(id)).toBeUndefined()
  await wokenAt(-6)
  expect(await wakeOf(id)).toEqual(wake)
  expect(await endStep(id, (await beginStep(wake, 'run', 60_000))!)).toMatchObject({ woken: false })
  expect(await wakeOf(id)).toMatchObject({ steps: 1 })
})

test('a wake during a step goes to that step, unless the step is overdue', async () => {
  const { id } = (await addSchool()).endpoint
  const wake = (await wakeOf(id))!
  const steps = await beginStep(wake, 'run', 60_000)
  expect(await wakeOf(id)).toBeUndefined()
  expect(await endStep(id, steps!)).toMatchObject({ woken: true })
  await beginStep(wake, 'run', -1000)
  expect(await wakeOf(id)).toMatchObject({ steps: 2 })
})

test("an erased partner's wakes and runs come to nothing", async () => {
  const { caller, endpoint } = await addSchool()
  const wake = (await wakeOf(endpoint.id))!
  await erasePartner(caller)
  expect(await wakeOf(endpoint.id)).toBeUndefined()
  expect(await engine.runFor(wakeEvent(wake))).not.toHaveProperty('error')
})

test('a fault of ours fails the step, and its text is kept from Inngest', async () => {
  const { error } = await engine.runFor(wakeEvent({ endpointId: 'no\0such', lane: 'prompt', steps: 0 }))
  expect(error).toMatchObject({ message: 'The step failed. The cause is in the log of the webhook service.' })
})

test('publishing neither waits for Inngest nor fails with it', async () => {
  const { endpoint, publish, states } = await addSchool()
  let refuse: (error: Error) => void = () => {}
  engine.send.mockReturnValueOnce(new Promise((_resolve, reject) => (refuse = reject)))
  await publish()
  await expect.poll(() => sentFor(endpoint.id)).toHaveLength(1)
  await publish()
  refuse(new Error('Inngest is away.'))
  await expect.poll(() => engine.reconcile().then(states)).toEqual(['delivered 1', 'delivered 1'])
})
