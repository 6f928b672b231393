import { once } from 'node:events'
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { dirname, join } from 'node:path'
import { unzipSync } from 'fflate'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { createClient, signSample } from '@/sdk/node/src'
import type { TestPartner } from '../support/api'
import { needs } from '../support/needs'
import { root, startService, type Service } from '../support/service'
import { codeIn } from './code-blocks'
import { createWorkplace } from './workplace'

const block = codeIn('partner-guide.md')
const workplace = createWorkplace()
const inFolder = (path: string) => join(workplace.folder, path)
let service: Service

beforeAll(async () => void (service = await startService({ env: { EGRESS_IPS: '203.0.113.7' } })))
afterAll(() => Promise.all([workplace.remove(), service.remove()]))

/** Runs the guide's lines in a new project, with Packagist turned off and Composer's network too. */
async function installWithComposer(cwd: string, edit = (lines: string) => lines) {
  needs('composer')
  needs('curl')
  mkdirSync(inFolder(cwd), { recursive: true })
  writeFileSync(inFolder(`${cwd}/composer.json`), '{"repositories": {"packagist.org": false}}')
  const env = {
    COMPOSER_HOME: inFolder('composer'),
    COMPOSER_DISABLE_NETWORK: '1',
    COMPOSER_NO_INTERACTION: '1',
    COMPOSER_NO_AUDIT: '1',
    COMPOSER_ALLOW_SUPERUSER: '1',
  }
  const lines = block('composer require').replace('https://webhooks.example.com', service.url)
  await workplace.run(['bash', '-e', '-c', edit(lines)], { cwd, env })
}

const PHP_START = `<?php require 'vendor/autoload.php'; $client = new WhiteboardStudio\\Partner\\Client();`

const kits = [
  {
    language: 'python',
    prepare: async () => mkdirSync(inFolder('python')),
    command: ['python3', '-B'],
    stopAtOne: (code: string) => `${code}\n    raise SystemExit(0)`,
    skipFirst: `
import whiteboard_partner as sdk
client = sdk.Client()
print(client.skip_delivery(next(client.deliveries(status="pending"))["blocked_by"]["delivery_id"])["status"], end="")`,
    /** A program that prints these calls' results as JSON, or the refusal. */
    calls: (month: string) => `
import datetime, json, whiteboard_partner as sdk
client, epoch = sdk.Client(), datetime.datetime(2020, 1, 1, tzinfo=datetime.timezone.utc)
try:
    print(json.dumps([client.export_statement("${month}").decode(), client.balance(), list(client.ledger(since=epoch)),
        client.statement("${month}"), len(list(client.events())), list(client.events(type="balance.changed")),
        client.source_ips()]))
except sdk.ApiError as error:
    print(json.dumps([error.status, error.code]))`,
  },
  {
    language: 'php',
    prepare: () => installWithComposer('php'),
    command: ['php', '-d', 'error_reporting=-1', '-d', 'display_errors=1'],
    stopAtOne: (code: string) => code.replace(/\n}$/, '\n    exit;\n}'),
    skipFirst: `${PHP_START}
echo $client->skipDelivery($client->deliveries(['status' => 'pending'])->current()['blocked_by']['delivery_id'])['status'];`,
    calls: (month: string) => `${PHP_START}
try {
    echo json_encode([$client->exportStatement('${month}'), $client->balance(),
        iterator_to_array($client->ledger(['since' => new DateTime('2020-01-01T00:00:00+03:00')])), $client->statement('${month}'),
        count(iterator_to_array($client->events())), iterator_to_array($client->events(0, 'balance.changed')),
        $client->sourceIps()]);
} catch (WhiteboardStudio\\Partner\\ApiException $error) {
    echo json_encode([$error->status, $error->errorCode]);
}`,
  },
]

describe.each(kits)('the $language client', ({ language, prepare, command, stopAtOne, skipFirst, calls }) => {
  const fence = '```' + language
  const month = new Date().toISOString().slice(0, 7)
  const cursor = inFolder(`${language}/whiteboard.cursor`)
  let partner: TestPartner

  function run(code: string, more = {}) {
    writeFileSync(inFolder(`${language}/program`), code)
    const env = { PYTHONPATH: join(root, 'sdk/python'), WB_API_URL: `${service.url}/`, WB_API_KEY: `${partner.key}\n` }
    return workplace.run([...command, 'program'], { cwd: language, env: { ...env, ...more } })
  }

  beforeAll(async () => {
    needs(language === 'php' ? 'php' : 'python3')
    await prepare()
    partner = await service.addPartner()
    await service.platform.put(`/platform/partners/${partner.id}/balance`, { seconds: 7200, reason: 'Договор № 1' })
  })

  test('follows the feed across pages and runs, and repeats an event that was not finished', async () => {
    const follow = block(fence, 'whiteboard.cursor')
    const lines = (events: { id: number }[]) => events.map(({ id }) => `${id} participant.joined\n`).join('')
    const events = [...(await partner.publishMany(1000)), await partner.publish()]
    // The file is written in place, so it may be a link, or mounted into a container by itself.
    symlinkSync(`${cursor}.kept`, cursor)
    expect(await run(stopAtOne(follow))).toBe(lines(events.slice(0, 1)))
    expect(await run(follow)).toBe(lines(events))
    expect(await run(follow)).toBe('')
    expect(readFileSync(`${cursor}.kept`, 'utf8')).toBe(`${String(events[1000].id).padEnd(19)}\n`)

    writeFileSync(cursor, `\uFEFF${events[999].id}\r\n`)
    expect(await run(follow)).toBe(lines(events.slice(1000)))
    expect(await run(follow)).toBe('')
    writeFileSync(cursor, 'yesterday')
    await expect(run(follow)).rejects.toThrow('must hold the id of the last event')
  })

  test('reads the balance, the ledger, a statement and its file', async () => {
    expect(await run(block(fence, 'charged_seconds'))).toBe('120 0\n')
    const { api } = partner
    expect(JSON.parse(await run(calls(month)))).toEqual([
      expect.stringContaining('Договор № 1'),
      await api.get('/balance'),
      (await api.get('/ledger')).data,
      await api.get(`/statements/${month}`),
      1001,
      (await api.get('/events?type=balance.changed')).data,
      ['203.0.113.7'],
    ])
    expect(JSON.parse(await run(calls('January')))).toEqual([422, 'invalid_request'])
    expect(JSON.parse(await run(calls(month), { WB_API_KEY: 'wrong' }))).toEqual([401, 'unauthorized'])
    await expect(run(calls(month), { WB_API_URL: '' })).rejects.toThrow('Set WB_API_URL')
  })

  test('finds the delivery that holds up a line, and skips it', async () => {
    const { api, key, publishMany } = await service.addPartner()
    const { id } = await api.put('/webhook', { url: 'https://127.0.0.1/', ordered: true })
    await api.patch(`/endpoints/${id}`, { paused: true })
    await publishMany(2)
    expect(await run(skipFirst, { WB_API_KEY: key })).toBe('cancelled')
    expect((await api.get('/deliveries')).data).toMatchObject([{ waiting_for: null }, { status: 'cancelled' }])
  })

  test("retries a 429, and takes no redirect, proxy's page or cut-off file for an answer", async () => {
    const answers = [
      'HTTP/1.1 429 Busy\r\nRetry-After: 0\r\nContent-Length: 0\r\n\r\n',
      'HTTP/1.1 302 Found\r\nLocation: /elsewhere\r\nContent-Length: 0\r\n\r\n',
      'HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: 2\r\n\r\nhi',
      'HTTP/1.1 200 OK\r\nContent-Type: text/csv\r\nTransfer-Encoding: chunked\r\n\r\n3\r\na,b\r\n',
      'HTTP/1.1 200 OK\r\nContent-Type: text/csv\r\nContent-Length: 9\r\n\r\na,b',
    ]
    const proxy = createServer((request) => request.socket.end(answers.shift()!))
    await once(proxy.listen(0, '127.0.0.1'), 'listening')
    onTestFinished(() => void proxy.close())
    const ask = () => run(calls(month), { WB_API_URL: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` })
    expect(JSON.parse(await ask())).toEqual([302, 'unexpected_answer'])
    expect(JSON.parse(await ask())).toEqual([200, 'unexpected_answer'])
    while (answers.length) await expect(ask()).rejects.toThrow(/IncompleteRead|was cut off/)
  })
})

test("the guide's Node client reads the balance and a statement", async () => {
  await workplace.installNodePackage(service.url)
  const env = { WB_API_URL: service.url, WB_API_KEY: (await service.addPartner()).key, FORCE_COLOR: '0' }
  const code = block('```javascript', 'charged_seconds')
  expect(await workplace.run(['node', '--input-type=module', '-e', code], { env })).toBe('null 0\n')
  const client = createClient({ baseUrl: env.WB_API_URL, apiKey: env.WB_API_KEY })
  expect(await client.sourceIps.list()).toEqual({ data: ['203.0.113.7'] })
})

test("the Node client's loops ask for the largest pages, unless given a limit", async () => {
  const { key, publish } = await service.addPartner()
  await publish()
  const { events, ledger } = createClient({ baseUrl: service.url, apiKey: key })
  const calls = vi.spyOn(globalThis, 'fetch')
  onTestFinished(() => calls.mockRestore())
  for (const loop of [events.iterate(), events.follow(), ledger.iterate(), events.iterate({ limit: 5 })]) {
    await loop.next()
  }
  const limits = calls.mock.calls.map(([url]) => new URL(url as URL).searchParams.get('limit'))
  expect(limits).toEqual(['1000', '1000', '1000', '5'])
})

test('the unpacked Composer package installs too, and verifies with or without the pasted snippet', async () => {
  const archive = await (await fetch(`${service.url}/sdk/whiteboard-studio-partner-php.zip`)).arrayBuffer()
  for (const [name, bytes] of Object.entries(unzipSync(new Uint8Array(archive)))) {
    const file = inFolder(`unpacked/packages/whiteboard/${name}`)
    mkdirSync(dirname(file), { recursive: true })
    writeFileSync(file, bytes)
  }
  await installWithComposer('unpacked', (lines) => lines.replace('artifact packages', 'path packages/whiteboard'))

  const { headers, body } = signSample({ secret: 's', type: 'balance.low' })
  const verify = `require 'vendor/autoload.php'; echo whiteboard_parse_webhook('s', $argv[1], $argv[2])['type'];`
  for (const before of ['', `require '${join(root, 'sdk/php/whiteboard.php')}';`]) {
    const command = ['php', '-r', before + verify, headers['X-Whiteboard-Signature']!, body]
    expect(await workplace.run(command, { cwd: 'unpacked' })).toBe('balance.low')
  }
})
