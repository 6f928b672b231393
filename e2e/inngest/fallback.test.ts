import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test, vi } from 'vitest'
import { createInngestEngine } from '@/inngest/create-inngest-engine'
import { noteStep } from '@/inngest/silence'
import { answerHealth } from '@/lib/service/http/answer-health'
import { toResponse } from '@/lib/service/http/exchange'
import { db } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { addSchool } from '../support/in-process-school'
import { startRuntime } from '../support/runtime'

type Answer = [status: number, body: string]
const TAKEN: Answer = [200, '{"status":200,"ids":[]}']
const OVER_PLAN = "The function 'work-slow-endpoint' has higher concurrency limits (50) than your plan limit of 5"

/** The engine, beside a stand-in for Inngest that answers as it is told and never runs a step. */
async function startEngine(first: Partial<Record<'registration' | 'wakes', Answer>> = {}) {
  const answers = { registration: TAKEN, wakes: TAKEN, ...first }
  const woken: string[] = []
  const server = createServer(async (request, response) => {
    const call = request.url === '/fn/register' ? 'registration' : 'wakes'
    const body = JSON.parse(await text(request))
    if (call === 'wakes') woken.push(...body.map(({ data }: { data: { endpointId: string } }) => data.endpointId))
    response.writeHead(answers[call][0]).end(answers[call][1])
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { close } = await startRuntime({
    env: {
      INNGEST_BASE_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
      INNGEST_EVENT_KEY: 'event-key',
      INNGEST_SIGNING_KEY: 'ab'.repeat(32),
      LOG_LEVEL: 'silent',
    },
  })
  const { log } = runtime()
  const spies = [vi.spyOn(log, 'error'), vi.spyOn(log, 'warn'), vi.spyOn(log, 'info')]
  const [errors, warnings, notes] = spies.map((spy) => () => spy.mock.calls.map((line) => line.at(-1)))
  const engine = (runtime().engine = createInngestEngine(runtime().settings))
  await engine.start()
  onTestFinished(async () => {
    await engine.stop()
    await close()
    server.close().closeAllConnections()
  })
  return { answers, woken, errors: errors!, warnings: warnings!, notes: notes! }
}

async function shown() {
  const health = toResponse(await answerHealth())
  const { values } = await runtime().metrics.inngestFallback.get()
  return { code: health.status, fallback: (await health.json()).fallback, metric: values[0]!.value }
}
const away = (fallback: string) => ({ code: 200, fallback, metric: 1 })
const atWork = { code: 200, fallback: undefined, metric: 0 }

/** As if its wake had been sent 16 s ago. */
const ageWake = (endpointId: string) =>
  db().endpointRun.update({ where: { endpointId }, data: { waitingSince: new Date(Date.now() - 16_000) } })

test('with Inngest away from the start, events go out, and are handed back once it answers', async () => {
  const { answers, woken, errors, warnings, notes } = await startEngine({ registration: [502, '<h1>Bad Gateway</h1>'] })
  await expect.poll(shown).toEqual(away('unreachable'))
  const { endpoint, publish, states } = await addSchool()
  await publish(2)
  await expect.poll(states).toEqual(['delivered 1', 'delivered 1'])
  expect(woken).toEqual([])
  expect(warnings()).toEqual(['inngest not reached', 'inngest is away; the service delivers by itself'])

  answers.registration = TAKEN
  await expect.poll(shown).toEqual(atWork)
  expect(notes()).toContain('inngest is back; deliveries are handed back to it')
  await publish()
  await expect.poll(() => woken).toContain(endpoint.id)
  expect(errors()).toEqual([])
})

test('a wake that is taken and never run is worked here, and all others too until a step comes', async () => {
  const { woken } = await startEngine()
  const [first, second] = [await addSchool(), await addSchool()]
  await first.publish()
  await expect.poll(() => woken).toContain(first.endpoint.id)
  await ageWake(first.endpoint.id)
  await expect.poll(first.states).toEqual(['delivered 1'])
  expect(await shown()).toEqual(away('silent'))
  await second.publish()
  await expect.poll(second.states).toEqual(['delivered 1'])
  expect(woken).not.toContain(second.endpoint.id)

  await noteStep()
  await expect.poll(shown).toEqual(atWork)
})

test('an endpoint that waits in the queue of a busy Inngest is worked here, which is no outage', async () => {
  const { woken, warnings } = await startEngine()
  await db().inngestActivity.create({ data: { id: true, steppedAt: new Date(Date.now() + 60_000) } })
  const { endpoint, publish, states } = await addSchool()
  await publish()
  await expect.poll(() => woken).toContain(endpoint.id)
  await ageWake(endpoint.id)
  await expect.poll(states).toEqual(['delivered 1'])
  expect(await shown()).toEqual(atWork)
  expect(warnings()).toEqual([])
  expect((await runtime().metrics.fallbackSteps.get()).values).toMatchObject([{ value: 1 }])
})

test.each<[Answer, string]>([
  [[400, JSON.stringify({ error: OVER_PLAN })], `400 ${OVER_PLAN}`],
  [[401, 'Authentication failed\n'], '401 Authentication failed'],
])('a registration that gets %j is an error that quotes the reason', async (registration, reason) => {
  const { errors } = await startEngine({ registration })
  await expect.poll(errors).toEqual([`inngest refused our registration: ${reason}`])
  expect((await shown()).fallback).toBe('refused')
})

test('under a wrong event key, the event whose wake was refused goes out', async () => {
  const { errors } = await startEngine({ wakes: [401, '{"status":401,"error":"Event key not found"}'] })
  const { publish, states } = await addSchool()
  await publish()
  await expect.poll(states).toEqual(['delivered 1'])
  expect(await shown()).toEqual(away('refused'))
  expect(errors()).toEqual([expect.stringMatching(/^inngest refused our wakes: .*Event key not found/)])
})
