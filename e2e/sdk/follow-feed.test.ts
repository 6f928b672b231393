import { once } from 'node:events'
import { createServer, request as httpRequest } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { createClient, createPlatformClient, type WhiteboardClient } from '@/sdk/node/src'
import { needs } from '../support/needs'
import { PLATFORM_KEY, root, startService, type Service } from '../support/service'
import { freePort } from '../support/wait'
import { createWorkplace } from './workplace'

const workplace = createWorkplace()
let service: Service
beforeAll(async () => void (service = await startService()))
afterAll(() => Promise.all([workplace.remove(), service.remove()]))

/** Stands before the service. Its second call gets a 503, and its fourth a closed connection. */
async function startFlakyProxy() {
  const waits: (string | null)[] = []
  const proxy = createServer(({ url, headers, socket }, response) => {
    const call = waits.push(new URL(url!, service.url).searchParams.get('wait'))
    if (call === 2) return response.writeHead(503).end()
    if (call === 4) return socket.destroy()
    httpRequest(service.url + url, { headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode!, answer.headers)),
    )
      .on('error', () => response.destroy())
      .end()
  })
  await once(proxy.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => proxy.close().closeAllConnections())
  return { url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`, waits }
}

function followInNode({ events }: WhiteboardClient) {
  const follower = { output: '' }
  void (async () => {
    for await (const { id } of events.follow()) follower.output += `${id}\n`
  })().catch(({ status }) => (follower.output += status))
  return follower
}

const PYTHON = `import whiteboard_partner as sdk
try:
    for event in sdk.Client().new_events("python.cursor", follow=True): print(event["id"])
except sdk.ApiError as error: print(error.status, end="")`

const PHP = `foreach (glob('${root}/sdk/php/src/[A-Z]*.php') as $file) require $file;
try {
    foreach ((new WhiteboardStudio\\Partner\\Client())->newEvents('php.cursor', null, true) as $event) echo $event['id'], "\\n";
} catch (WhiteboardStudio\\Partner\\ApiException $error) { echo $error->status; }`

const followers = {
  Node: (baseUrl: string, apiKey: string) => followInNode(createClient({ baseUrl, apiKey })),
  Python: (WB_API_URL: string, WB_API_KEY: string) =>
    workplace.start(['python3', '-B', '-c', PYTHON], {
      env: { WB_API_URL, WB_API_KEY, PYTHONPATH: join(root, 'sdk/python') },
    }),
  PHP: (WB_API_URL: string, WB_API_KEY: string) =>
    workplace.start(['php', '-r', PHP], { env: { WB_API_URL, WB_API_KEY } }),
}

async function checkFollower([language, follow]: [string, typeof followers.Node]) {
  const [partner, proxy] = [await service.addPartner(), await startFlakyProxy()]
  const events = [await partner.publish()]
  const follower = follow(proxy.url, partner.key)
  for (const calls of [3, 5]) {
    await expect.poll(() => proxy.waits).toHaveLength(calls)
    events.push(await partner.publish())
  }
  await expect.poll(() => proxy.waits.slice(1)).toEqual(Array(5).fill('30'))
  await partner.api.delete(`/api-keys/${(await partner.api.get('/api-keys')).data[0].id}`)
  await partner.publish()
  await expect
    .poll(() => follower.output, { message: language })
    .toBe(`${events.map(({ id }) => `${id}\n`).join('')}401`)
}

test('each kit follows the feed through outages, until its key is revoked', async () => {
  needs('python3')
  needs('php')
  await Promise.all(Object.entries(followers).map(checkFollower))
})

test("the platform's client follows a feed until its signal, and throws for a wrong address", async () => {
  const partner = await service.addPartner()
  const feedAt = (baseUrl: string) => createPlatformClient({ baseUrl, apiKey: PLATFORM_KEY }).actFor(partner.id).events
  await expect(
    feedAt(`http://127.0.0.1:${await freePort()}`)
      .follow()
      .next(),
  ).rejects.toThrow('ECONNREFUSED')

  const stop = new AbortController()
  const feed = feedAt(service.url).follow({}, { signal: stop.signal })
  const [{ value }, event] = await Promise.all([feed.next(), partner.publish()])
  expect(value).toEqual(event)
  const next = feed.next()
  await partner.api.get('/events')
  stop.abort()
  expect(await next).toEqual({ done: true, value: undefined })
})
