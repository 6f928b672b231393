import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { unzipSync } from 'fflate'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { downloads } from '@/lib/portal/snippets/downloads'
import { joined } from '../support/api'
import type { ProgramOptions } from '../support/programs'
import { pythonTools } from '../support/python'
import { startReceiver } from '../support/receiver'
import { proxyTo } from '../support/receiver-answers'
import { startService, type Service } from '../support/service'
import { freePort } from '../support/wait'
import { createWorkplace, untilListening } from './workplace'

const workplace = createWorkplace()
let service: Service

beforeAll(async () => {
  service = await startService({ env: { RETRY_SCHEDULE: Array(400).fill('200ms').join() } })
  const archive = await (await fetch(`${service.url}/sdk/${downloads.examples.name}`)).arrayBuffer()
  for (const [name, bytes] of Object.entries(unzipSync(new Uint8Array(archive)))) {
    mkdirSync(dirname(join(workplace.folder, name)), { recursive: true })
    writeFileSync(join(workplace.folder, name), bytes)
  }
  await workplace.installNodePackage(service.url)
  workplace.lendExpress()
})

afterAll(() => Promise.all([workplace.remove(), service.remove()]))

let python: string

async function prepareDjango(options: ProgramOptions) {
  python = join(await pythonTools(), 'python')
  await workplace.run([python, '-m', 'pip', 'install', '--target=site', `${service.url}/sdk/${downloads.python.name}`])
  await workplace.run([python, 'manage.py', 'migrate'], options)
}

const examples = [
  {
    name: 'express',
    path: '/hooks/whiteboard',
    serve: () => ['node', 'server.mjs'],
    work: () => ['node', 'worker.mjs'],
  },
  {
    name: 'django',
    path: '/hooks/whiteboard',
    prepare: prepareDjango,
    serve: (port: number) => [python, 'manage.py', 'runserver', '--noreload', `127.0.0.1:${port}`],
    work: () => [python, 'manage.py', 'handle_events'],
  },
  {
    name: 'php',
    path: '/webhook.php',
    serve: (port: number) => ['php', '-S', `127.0.0.1:${port}`, '-t', 'public'],
    work: () => ['php', 'worker.php'],
  },
]

test.each(examples)('$name handles each event once, through a failure, repeats and a rotation', async (example) => {
  const port = await freePort()
  const proxy = await startReceiver(proxyTo(port))
  onTestFinished(() => proxy.close())
  const { api, id: partnerId } = await service.addPartner()
  const endpoint = await api.put('/webhook', { url: new URL(example.path, proxy.url).href })

  const env = { PYTHONPATH: join(workplace.folder, 'site'), PORT: String(port) }
  const options = { cwd: `whiteboard/examples/${example.name}`, env }
  async function serve(secret: string) {
    const server = workplace.start(example.serve(port), { ...options, env: { ...env, WB_WEBHOOK_SECRET: secret } })
    await untilListening(server, port)
    return server
  }
  const ids: number[] = []
  /** Each is dated before the last, so that the order of arrival is the wrong one. */
  async function publish() {
    const created_at = new Date(Date.now() - ids.length * 600_000).toISOString()
    const event = { ...joined(partnerId, { name: 'Ёжик 👩‍🏫\u2028/<&>"\\' }), created_at }
    ids.push((await service.platform.post('/platform/events', event)).id)
  }
  const delivery = async (eventId = ids.at(-1)) => (await api.get(`/deliveries?event_id=${eventId}`)).data[0]
  const delivered = (eventId?: number) => expect.poll(() => delivery(eventId)).toMatchObject({ status: 'delivered' })
  const check = async () => expect(await api.post(`/endpoints/${endpoint.id}/checks`)).toMatchObject({ passed: true })

  // A failure: the server is not up yet.
  await example.prepare?.(options)
  await publish()
  await expect.poll(delivery).toMatchObject({ status: 'pending', last_error: 'connection' })
  let server = await serve(endpoint.secret)
  await delivered()

  // A repeat: the event is stored, but its answer is lost.
  proxy.respond(proxyTo(port, { loseAnswer: true }))
  await publish()
  await expect.poll(delivery).toMatchObject({ status: 'pending', last_status_code: 502 })
  proxy.respond(proxyTo(port))
  await delivered()

  // A rotation: first with the old secret, then killed, and started with the new one.
  const { secret } = await api.post(`/endpoints/${endpoint.id}/rotate-secret`)
  for (const restart of [false, true]) {
    if (restart) server = await server.stop().then(() => serve(secret))
    await publish()
    await delivered()
    expect(await delivery()).toMatchObject({ attempt_count: 1 })
    await check()
  }

  const worker = workplace.start(example.work(), options)
  const handled = () => [...worker.output.matchAll(/^handled (\d+)$/gm)].map(([, id]) => Number(id))
  await expect.poll(handled).toEqual(ids.toReversed())
  const oldestFirst = handled()

  // A repeat of an event that is already handled. The event after it shows that the worker has been round since.
  await api.post(`/deliveries/${(await delivery(ids[0])).id}/resend`)
  await delivered(ids[0])
  await publish()
  await expect.poll(handled).toContain(ids.at(-1))
  const last = await api.post('/webhook/test')
  await expect.poll(handled).toEqual([...oldestFirst, ids.at(-1), last.id])
})
