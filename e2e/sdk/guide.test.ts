import { once } from 'node:events'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { request as httpRequest, type IncomingMessage } from 'node:http'
import { delimiter, join } from 'node:path'
import { slug } from 'github-slugger'
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { loadSnippets } from '@/lib/portal/snippets/load-snippets'
import { signSample } from '@/sdk/node/src'
import { needs } from '../support/needs'
import { pythonTools } from '../support/python'
import { startReceiver, verifiesWithStripe } from '../support/receiver'
import { root, startService, type Service } from '../support/service'
import { freePort } from '../support/wait'
import { createWorkplace, untilListening } from './workplace'

vi.mock('@/lib/system/runtime', () => ({ runtime: () => ({ root }) }))

const PLACEHOLDER_URL = 'https://webhooks.example.com'
const english = readFileSync(join(root, 'docs/partner-guide.md'), 'utf8')
const russian = readFileSync(join(root, 'docs/partner-guide.ru.md'), 'utf8')
const blocksOf = (guide: string) => [...guide.matchAll(/^```\w+\n([^]*?)\n```$/gm)].map(([, code]) => code!)

const workplace = createWorkplace()
const env: Record<string, string> = {
  PATH: [join(workplace.folder, 'global/bin'), process.env.PATH].join(delimiter),
}
let service: Service

/** The guide's first block with this text in it, for this service and for a receiver on this port. */
function block(text: string, port = 8000) {
  const found = blocksOf(english).find((code) => code.includes(text))
  if (!found) throw new Error(`The guide has no code with "${text}".`)
  return found.replaceAll(PLACEHOLDER_URL, service.url).replaceAll('localhost:8000', `localhost:${port}`)
}

const bash = (script: string) => ['bash', '-e', '-c', script]
const shell = (script: string, cwd = '', more = {}) => workplace.run(bash(script), { cwd, env: { ...env, ...more } })
const save = (path: string, code: string) => writeFileSync(join(workplace.folder, path), code)

beforeAll(async () => {
  service = await startService()
  needs('curl')
  workplace.lendExpress()
  const output = await shell(`${block('--global')}\necho $WB_WEBHOOK_SECRET`)
  env.WB_WEBHOOK_SECRET = /whsec_\w+/.exec(output)![0]
})

/** Lends the project's own Django, so that no test needs a registry. */
async function lendDjango() {
  env.PATH = [await pythonTools(), env.PATH].join(delimiter)
  env.LENT_PACKAGES = (await shell(`python -c 'import site; print(site.getsitepackages()[0])'`)).trim()
}

afterAll(() => Promise.all([workplace.remove(), service.remove()]))

test("both guides have the same code, and it has the portal's snippets", async () => {
  expect(blocksOf(russian)).toEqual(blocksOf(english))
  for (const { code, install } of await loadSnippets(PLACEHOLDER_URL)) {
    expect(blocksOf(english)).toContain(code)
    if (install) expect(english.replace('pip install django', 'pip install')).toContain(install)
  }
})

test.each([
  ['en', 'Quick start', english],
  ['ru', 'Быстрый старт', russian],
])('/docs is open to anyone in %s, and its links lead somewhere', async (language, heading, guide) => {
  const page = await (await fetch(`${service.url}/docs`, { headers: { 'accept-language': language } })).text()
  expect(page).toContain(`<h2 id="${slug(heading)}"`)
  expect(page).not.toContain(PLACEHOLDER_URL)
  for (const [, link = ''] of guide.matchAll(/\]\((.+?)\)/g)) {
    if (link.startsWith('#')) expect(page).toContain(`id="${link.slice(1)}"`)
    else expect((await fetch(link.replace(PLACEHOLDER_URL, service.url))).status).toBe(200)
  }
})

// Express and Django themselves are lent, so that no registry is needed. Our packages come from the service.
const languages = [
  {
    name: 'node',
    install: () => block('npm init').replace(' express ', ' '),
    file: ['server.mjs', 'app.post('],
    serve: (port: number) => `PORT=${port} ${block('node server.mjs')}`,
    ownTest: ['hook.mjs', 'signSample', 'node hook.mjs'],
  },
  {
    name: 'django',
    prepare: lendDjango,
    install: () => `export PYTHONPATH=$LENT_PACKAGES\n${block('startproject')}`,
    file: ['school/urls.py', '@csrf_exempt'],
    serve: (port: number) => `. .venv/bin/activate\nPYTHONPATH=$LENT_PACKAGES ${block('runserver', port)} --noreload`,
    ownTest: [
      'school/tests.py',
      'sign_sample',
      `PYTHONPATH=$LENT_PACKAGES .venv/bin/python manage.py test school.tests`,
    ],
  },
  // With -n, PHP has no php.ini and prints its warnings into the answer.
  {
    name: 'php',
    prepare: () => needs('php'),
    file: ['webhook.php', '<?php'],
    serve: (port: number) => block('php -S', port).replace('php', 'php -n'),
  },
]

async function post(port: number, headers: Record<string, string>, body: string) {
  const request = httpRequest(`http://localhost:${port}/hooks/whiteboard`, { method: 'POST', headers, agent: false })
  const [response] = (await once(request.end(body), 'response')) as [IncomingMessage]
  return response.resume().statusCode
}

describe.each(languages)('a newcomer with $name', ({ name, prepare, install, file, serve, ownTest }) => {
  let port: number

  async function startServer(secret: string) {
    const free = await freePort()
    const server = workplace.start(bash(serve(free)), { cwd: name, env: { ...env, WB_WEBHOOK_SECRET: secret } })
    await untilListening(server, free)
    return free
  }

  beforeAll(async () => {
    await prepare?.()
    mkdirSync(join(workplace.folder, name))
    if (install) await shell(install(), name)
    save(join(name, file[0]!), block(file[1]!))
    port = await startServer(`${env.WB_WEBHOOK_SECRET}\n`)
  })

  test('tests the receiver, brings an event to it, and replays that', async () => {
    expect((await shell(block('whiteboard trigger', port), name)).match(/^pass/gm)).toHaveLength(7)
    if (ownTest) {
      save(join(name, ownTest[0]!), block(ownTest[1]!, port))
      await shell(ownTest[2]!, name)
    }

    const variables = block('WB_API_KEY=').replace('wbk_...', (await service.addPartner()).key)
    const listener = workplace.start(bash(`${variables}\n${block('whiteboard listen', port)}`), { cwd: name, env })
    await expect.poll(() => listener.output).toContain('Ready')
    const { id } = JSON.parse(await shell(`${variables}\n${block('/webhook/test')}`))
    await expect.poll(() => listener.output).toContain(`${id}  204`)
    await listener.stop()
    expect(await shell(block('whiteboard replay', port), name)).toContain(`${id}  204`)
  })

  test('has a receiver that answers 400 to a malformed request, and reads the header in lower case', async () => {
    const { headers, body } = signSample({ secret: env.WB_WEBHOOK_SECRET!, type: 'participant.joined' })
    const { 'X-Whiteboard-Signature': signature = '', ...unsigned } = headers
    const send = (value: string, more = {}) =>
      post(port, { ...unsigned, 'x-whiteboard-signature': value, ...more }, body)
    const [time] = signature.split(',')

    expect(await send(signature)).toBe(204)
    expect(await post(port, unsigned, body)).toBe(400)
    expect(await post(port, headers, '')).toBe(400)
    for (const value of ['', 't=abc', `${time},v1=abcd`, `${time},v1=${'é'.repeat(64)}`, `${time},v1[]=x`]) {
      expect(await send(value), value).toBe(400)
    }
    expect(await send(`${time},v1=${'0'.repeat(64)}`, { 'Content-Type': 'text/plain' })).toBe(400)
  })

  test('who forgets the secret loses no event, since the answer is 500', async () => {
    const { headers, body } = signSample({ secret: env.WB_WEBHOOK_SECRET!, type: 'webhook.test' })
    expect(await post(await startServer(''), headers, body)).toBe(500)
  })
})

test("the guide's API calls set, check, rotate and recover an endpoint, and read the feed", async () => {
  const partner = await service.addPartner()
  const event = await partner.publish()
  const variables = { WB_API_URL: service.url, WB_API_KEY: partner.key }
  const receiver = await startReceiver((request, response) =>
    response.writeHead(verifiesWithStripe(request, endpoint.secret) ? 204 : 400).end(),
  )
  onTestFinished(() => receiver.close())

  const put = block('-X PUT').replace('https://school.example/hooks/whiteboard', receiver.url)
  const endpoint = JSON.parse(await shell(put, '', variables))
  const call = async (text: string) =>
    JSON.parse(await shell(block(text), '', { ...variables, ENDPOINT_ID: endpoint.id }))
  expect(await call('/checks')).toMatchObject({ passed: true })
  expect(await call('/rotate-secret')).toEqual({ secret: expect.stringMatching(/^whsec_/) })
  expect(await call('/overlap')).toMatchObject({ id: endpoint.id, previous_secret_expires_at: expect.any(String) })
  expect(await call('/recover')).toEqual({ count: 1 })
  expect(await call('/events?')).toEqual({ data: [event], next_after: event.id })

  await shell(`mkdir feed; cd feed\n${block('npm init').replace(' express ', ' ')}`)
  save('feed/feed.mjs', block('createClient'))
  expect(await shell('node feed.mjs', 'feed', { ...variables, FORCE_COLOR: '0' })).toBe(
    `${event.id} participant.joined\n`,
  )
})
