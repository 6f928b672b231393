import { once } from 'node:events'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { createServer, type Server } from 'node:http'
import { join } from 'node:path'
import express from 'express'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { createClient, parseWebhook, signSample, type WebhookEvent } from '@/sdk/node/src'
import { startReceiver } from '../support/receiver'
import { root, startService, type Service } from '../support/service'
import { freePort } from '../support/wait'
import { createWorkplace } from './workplace'

const secret = 'whsec_laptop'
const workplace = createWorkplace()
const command = join(workplace.folder, 'node_modules/.bin/whiteboard')
let service: Service

beforeAll(async () => {
  service = await startService({ env: { PORT: String(await freePort()) } })
  await workplace.installNodePackage(service.url)
})

afterAll(() => Promise.all([workplace.remove(), service.remove()]))

const whiteboard = (args: string[], env = {}) =>
  workplace.start([command, ...args], { env: { WB_WEBHOOK_SECRET: secret, ...env } })

async function finished(args: string[], env = {}) {
  const program = whiteboard(args, env)
  return { code: await program.exited, output: program.output }
}

async function serve(server: Server, port: number) {
  await once(server.listen(port, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return `http://127.0.0.1:${port}/hook`
}

type LocalOptions = { port?: number; key?: string; status?: (event: WebhookEvent) => number }

/** A receiver on plain HTTP. `status` answers each verified event, and those that get 204 are kept. */
async function startLocalReceiver({ port = 0, key = secret, status = () => 204 }: LocalOptions = {}) {
  const events: WebhookEvent[] = []
  const app = express().post('/hook', express.raw({ type: 'application/json' }), (req, res) => {
    const event = parseWebhook({ secret: key, header: req.get('X-Whiteboard-Signature'), body: req.body })
    res.sendStatus(event ? status(event) : 400)
    if (event && res.statusCode === 204) events.push(event)
  })
  return { events, url: await serve(createServer(app), port || (await freePort())) }
}

describe('the installed package', () => {
  const use = `const { headers, body } = signSample({ secret: 's', type: 'balance.low' })
    const event = parseWebhook({ secret: 's', header: headers['X-Whiteboard-Signature'], body })
    if (event?.type === 'balance.low') console.log(event.data.balance_minutes.toFixed())`
  const imports = `import { parseWebhook, signSample } from '@whiteboard-studio/partner'\n`
  const requires = `const { parseWebhook, signSample } = require('@whiteboard-studio/partner')\n`

  test.each([
    ['module', imports],
    ['commonjs', requires],
  ])('works as %s', async (type, start) => {
    expect(await workplace.run(['node', `--input-type=${type}`, '-e', start + use])).toBe('59\n')
  })

  test('has types that narrow, for both', async () => {
    const files = ['use.mts', 'use.cts']
    const wrong = '\n// @ts-expect-error\nconsole.log(event?.data.balance_minutes)'
    for (const file of files) writeFileSync(join(workplace.folder, file), imports + use + wrong)
    const flags = ['--strict', '--noEmit', '--module', 'node16', '--skipDefaultLibCheck']
    expect(await workplace.run([join(root, 'node_modules/.bin/tsc'), ...flags, ...files])).toBe('')
  })

  test('is served by name alone', async () => {
    for (const name of ['.stamp', '..%2F..%2Fpackage.json']) {
      expect((await fetch(`${service.url}/sdk/${name}`)).status).toBe(404)
    }
  })
})

test('after express.json(), the error names express.raw', async () => {
  const app = express().post('/hook', express.json(), (req) => {
    parseWebhook({ secret, header: req.get('X-Whiteboard-Signature'), body: req.body })
  })
  const { headers, body } = signSample({ secret, type: 'webhook.test' })
  const answer = await fetch(await serve(createServer(app), await freePort()), { method: 'POST', headers, body })
  expect(await answer.text()).toContain('express.raw')
})

test('the client makes every call, and its iterator reads the feed across pages', async () => {
  const partner = await service.addPartner()
  const receiver = await startReceiver()
  onTestFinished(() => receiver.close())
  const client = createClient({ baseUrl: `${service.url}/api/v1/`, apiKey: ` ${partner.key}\n` })

  const published = await partner.publishMany(5)
  const read = []
  for await (const event of client.events.iterate({ after: published[0].id, limit: 2 })) read.push(event)
  expect(read).toEqual(published.slice(1))
  expect(await client.events.get(published[0].id)).toEqual(published[0])

  const { id, secret } = await client.webhook.set({ url: receiver.url })
  expect(await client.endpoints.secret(id)).toEqual({ secret })
  expect((await client.endpoints.rotateSecret(id)).secret).not.toBe(secret)
  expect(await client.endpoints.update(id, { paused: true })).toEqual(await client.endpoints.get(id))
  expect(await client.endpoints.recover(id, { since: new Date(0) })).toEqual({ count: 5 })
  const { data } = await client.deliveries.list({ event_id: (await client.webhook.test()).id })
  await client.deliveries.resend(data[0]!.id)
  expect(await client.deliveries.get(data[0]!.id)).toMatchObject({ type: 'webhook.test', attempts: [] })
  expect(await client.balance.get()).toEqual({ balance_seconds: null, balance_minutes: null, open_session_seconds: 0 })

  const sandbox = await client.endpoints.create({ url: `${receiver.url}/sandbox`, sandbox: true })
  expect(await client.endpoints.test(sandbox.id, { type: 'balance.low' })).toMatchObject({ type: 'balance.low' })
  await client.endpoints.delete(sandbox.id)
  await client.webhook.delete()
  expect(await client.endpoints.list()).toEqual({ data: [] })
  await expect(client.webhook.get()).rejects.toMatchObject({
    name: 'WhiteboardApiError',
    status: 404,
    code: 'not_found',
  })
})

test("a failed check leaves no trace in the endpoint's health, log or feed", async () => {
  const { key, api } = await service.addPartner()
  const receiver = await startReceiver((_request, response) => response.writeHead(500).end())
  onTestFinished(() => receiver.close())
  const { id, health } = await api.put('/webhook', { url: receiver.url.replace('//', '//user:password@') })

  expect(await createClient({ baseUrl: service.url, apiKey: key }).endpoints.check(id)).toMatchObject({ passed: false })
  expect(receiver.requests.map(({ headers }) => headers.authorization)).toEqual([`Basic ${btoa('user:password')}`])
  expect(await api.get('/webhook')).toMatchObject({ health })
  for (const path of ['/deliveries', '/events']) expect((await api.get(path)).data).toEqual([])
})

describe('whiteboard', () => {
  test('trigger sends a sample with a negative id, from arguments as people type them', async () => {
    const { url, events } = await startLocalReceiver()
    const typed = ` ${url.replace('http://', '')} `
    const args = ['trigger', 'Lesson.Ended', '--forward-to', typed, '--data', '{"minutes":90}']
    expect(await finished(args)).toMatchObject({ code: 0 })
    expect(events).toMatchObject([{ type: 'lesson.ended', data: { minutes: 90, mode: 'full' } }])
    expect(events[0]!.id).toBeLessThan(0)
  })

  test('with no secret set, prints one, and keeps to it', async () => {
    const unset = { WB_WEBHOOK_SECRET: '' }
    const key = (await finished(['secret'], unset)).output.trim()
    const { url } = await startLocalReceiver({ key })
    const output = expect.stringContaining(`WB_WEBHOOK_SECRET=${key}`)
    expect(await finished(['trigger', 'webhook.test', url], unset)).toEqual({ code: 0, output })
  })

  test('check fails a broken receiver, and says how to fix it', async () => {
    const url = await serve(
      createServer((_request, response) => response.end()),
      await freePort(),
    )
    const output = expect.stringMatching(/^FAIL +forged .*Verify X-Whiteboard-Signature/m)
    expect(await finished(['check', url])).toEqual({ code: 1, output })
  })

  test.each([
    ['trigger lesson.over localhost:1', 'lesson.ended'],
    ['trigger lesson.ended', '--forward-to'],
    ['trigger lesson.ended localhost:1 --data {"minuts":1}', 'no field "minuts"'],
    ['trigger lesson.ended localhost:1 --data {', '--data'],
    ['replay package.json --forward-to localhost:1', 'package.json is not'],
    ['listen --forward-to localhost:1', 'WB_API_KEY'],
    ['listen --forward-to localhost:1 --api-key wbk_wrong', 'key'],
  ])('%s names the mistake', async (line, cause) => {
    const { code, output } = await finished(line.split(' '), { WB_API_URL: service.url, WB_API_KEY: '' })
    expect(code).toBe(2)
    expect(output).toContain(cause)
  })

  test('listen brings an added type only when --type asks for it', async () => {
    const partner = await service.addPartner()
    const data = { url: 'https://school.example/recording' }
    const definition = { description: { en: 'A recording.' }, schema: { type: 'object' }, example: data }
    await service.platform.put('/platform/event-types/lesson.recorded', definition)
    const added = await service.platform.post('/platform/events', {
      partner_id: partner.id,
      type: 'lesson.recorded',
      data,
    })
    const usual = await partner.publish()
    for (const [flags, expected] of [
      [[], [usual]],
      [
        ['--type', '*'],
        [added, usual],
      ],
    ]) {
      const { url, events } = await startLocalReceiver()
      const env = { WB_API_URL: service.url, WB_API_KEY: partner.key }
      const listener = whiteboard(['listen', url, '--after', '0', ...flags!], env)
      await expect.poll(() => events).toEqual(expected)
      await listener.stop()
    }
  })

  test('listen loses nothing to a receiver that is down or failing, a stop, or a service that is away', async () => {
    const partner = await service.addPartner()
    const port = await freePort()
    const args = ['listen', '--forward-to', `http://127.0.0.1:${port}/hook`, '--save', 'saved']
    const listen = () => whiteboard(args, { WB_API_URL: service.url, WB_API_KEY: partner.key })

    // A first run starts from now, however long the feed is.
    await partner.publishMany(1000)
    await partner.publish()
    let listener = listen()
    await expect.poll(() => listener.output).toContain('Ready')
    const failing = await partner.publish()
    await expect.poll(() => listener.output).toContain('ECONNREFUSED')

    let mended = false
    const status = ({ id }: WebhookEvent) => (id === failing.id && !mended ? 500 : 204)
    const { events, url } = await startLocalReceiver({ port, status })
    const pressed = await partner.api.post('/webhook/test')
    await expect.poll(() => events).toEqual([pressed])

    // A later attempt shows that the accepted event has been written off.
    await expect.poll(() => listener.output).toMatch(new RegExp(`${pressed.id}[^]*${failing.id}`))
    await listener.stop()
    const missed = await partner.publish()
    mended = true
    listener = listen()
    await expect.poll(() => events).toEqual([pressed, failing, missed])

    await service.stop()
    await expect.poll(() => listener.output).toContain('Still trying')
    service = await startService({ env: service.env })
    const late = await partner.publish()
    await expect.poll(() => events).toEqual([pressed, failing, missed, late])

    const files = readdirSync(join(workplace.folder, 'saved')).map((name) => join(workplace.folder, 'saved', name))
    const bodies = files.map((file) => JSON.parse(readFileSync(file, 'utf8')).body)
    expect(bodies).toContain((await partner.api.call('GET', `/events/${late.id}`)).text)
    expect(await finished(['replay', ...files, '--forward-to', url])).toMatchObject({ code: 0 })
    expect(events.slice(4)).toEqual([failing, pressed, missed, late])
  })
})
