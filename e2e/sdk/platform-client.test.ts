import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { createClient, createPlatformClient, type PlatformClient } from '@/sdk/node/src'
import { ANNA, BOTH } from '../support/lessons'
import { needs } from '../support/needs'
import { PLATFORM_KEY, root, startService, type Service } from '../support/service'
import { waitFor } from '../support/wait'
import { codeIn } from './code-blocks'
import { createWorkplace } from './workplace'

const block = codeIn('platform-client.md')
const workplace = createWorkplace()
const month = () => new Date().toISOString().slice(0, 7)
let service: Service
let platform: PlatformClient
let env: Record<string, string>

const shell = (script: string) => workplace.run(['bash', '-e', '-c', script], { env })
const node = (code: string) => workplace.run(['node', '--input-type=module', '-e', code], { env })

beforeAll(async () => {
  needs('curl')
  service = await startService()
  env = { WB_API_URL: service.url, PLATFORM_API_KEY: PLATFORM_KEY, FORCE_COLOR: '0' }
  platform = createPlatformClient({ baseUrl: service.url, apiKey: PLATFORM_KEY })
  await shell(`echo {} > package.json\n${block('npm install')}`)
})

afterAll(() => Promise.all([workplace.remove(), service.remove()]))

test("the page's examples run from the installed package, and the process exits by itself", async () => {
  const [start] = block('createPlatformClient').split('await platform.partners')
  expect(await node(block('createPlatformClient'))).toBe('')
  const { data } = await platform.actFor('north-school').events.list()
  expect(data.map(({ type }) => type)).toEqual(['participant.joined', 'participant.joined', 'lesson.started'])

  // Neither of these closes its client.
  const id = await node(start + block('platform.publish'))
  expect(await node(start + block('platform.publish'))).toBe(id)
  expect(await node(start + block('balance.topUp'))).toMatch(/^north-school 10740\n0\n$/)

  await platform.balance.set('north-school', { seconds: 0 })
  const occupied = `platform.lesson({ partnerId: 'north-school', lessonId: 'open' }).join(${JSON.stringify(ANNA)})`
  expect(await node(start + occupied)).toBe('north-school has no minutes left, and 1 lessons open\n')
})

test("the platform guide's batch of reports is applied", async () => {
  await platform.partners.put('north-school', { name: 'North School' })
  const guide = codeIn('platform-guide.md')
  const answer = JSON.parse(await shell(`${guide('platform()')}\n${guide('POST /presence')}`))
  expect(answer).toMatchObject({ results: [{ applied: true }, { applied: true }], lesson_idle_seconds: 300 })
})

test("the page's declaration types the platform's own events", async () => {
  const use = `import { createPlatformClient } from '@whiteboard-studio/partner'
    ${block('declare module')}
    const [platform, event] = [createPlatformClient(), { partner_id: 'a', type: 'lesson.recording_ready' } as const]
    platform.publish({ ...event, data: { lesson_id: 'a', url: 'b' } }).then(({ data }) => data.url.trim())
    // @ts-expect-error
    platform.publish({ ...event, data: { lesson_id: 'a' } })`
  writeFileSync(join(workplace.folder, 'use.mts'), use)
  const flags = ['--strict', '--noEmit', '--module', 'node16', '--skipDefaultLibCheck']
  expect(await workplace.run([join(root, 'node_modules/.bin/tsc'), ...flags, 'use.mts'])).toBe('')
})

test('each refused event of a batch gets its own error, and the others go in their order', async () => {
  const { id } = await service.addPartner()
  const event = (message: unknown, more = {}) =>
    platform.publish({ partner_id: id, type: 'webhook.test', data: { message: message as string }, ...more })
  await event('first', { idempotency_key: 'used' })
  const outcomes = await Promise.allSettled([
    event('a'),
    event(7),
    event('b', { partner_id: 'nobody' }),
    event('c', { idempotency_key: 'used' }),
    event('d', { type: 'lesson.unknown' }),
    event('e'),
  ])
  expect(outcomes).toMatchObject([
    { status: 'fulfilled' },
    { reason: { status: 422, message: expect.stringMatching(/^data\.message: /) } },
    { reason: { status: 404, code: 'not_found' } },
    { reason: { status: 409, code: 'idempotency_conflict' } },
    { reason: { status: 422, errors: [{ field: 'type' }] } },
    { status: 'fulfilled' },
  ])
  const { data } = await platform.actFor(id).events.list()
  expect(data.map(({ data }) => data)).toEqual([{ message: 'first' }, { message: 'a' }, { message: 'e' }])
})

test('the client makes every call', async () => {
  const { partners, balance, presence, events, statements, eventTypes, keys, endpointChecks } = platform
  const id = 'south-school'
  const imported = await partners.import({ partners: [{ id, name: 'South', balance_seconds: 100 }] })
  expect(imported.results).toMatchObject([{ outcome: 'created' }])
  expect(await partners.put(id, { name: 'South School', time_zone: 'UTC' })).toMatchObject({ time_zone: 'UTC' })
  expect((await partners.list({ q: 'south' })).data).toEqual([await partners.get(id)])
  expect((await partners.createPortalLink(id)).url).toContain(service.url)
  expect(await partners.invite(id, { email: 'dev@school.example' })).toMatchObject({ mailed: false })
  const school = createClient({ baseUrl: service.url, apiKey: (await partners.createApiKey(id)).key })

  const start = Date.now() - 3_600_000
  const report = (second: number, people = BOTH) =>
    ({
      partner_id: id,
      lesson_id: 'a/б?',
      external_id: null,
      mode: 'full',
      people,
      at: new Date(start + second * 1000),
    }) as const
  expect(await presence.report(report(0))).toEqual({ applied: true, balance_seconds: 100 })
  await presence.reportBatch([report(100, []), report(400, [])])
  const {
    data: [entry],
  } = await school.ledger.list({ kind: 'lesson', since: new Date(start) })
  expect(entry).toMatchObject({ lesson_id: 'a/б?', counted_seconds: 100 })
  await balance.adjust(id, { seconds: 40, reason: 'Lag', idempotency_key: 'refund', session_id: entry!.session_id })
  expect(await balance.get(id)).toEqual({ balance_seconds: 40, balance_minutes: 0, open_session_seconds: 0 })
  const kinds = []
  for await (const { kind } of school.ledger.iterate({ limit: 1 })) kinds.push(kind)
  expect(kinds).toEqual(['adjustment', 'lesson', 'opening'])
  expect((await school.events.list({ type: 'balance.changed' })).data).toMatchObject([{ data: { seconds: 40 } }])
  const own = platform.actFor('@platform').events
  const restored = await waitFor('the outbox', async () =>
    (await own.list({ type: 'partner.balance_restored' })).data.at(-1),
  )
  expect(restored.data).toMatchObject({ partner_id: id })

  const statement = await school.statements.get(month())
  expect((await statements.list(month())).data).toContainEqual({ partner_id: id, ...statement })
  const text = async (file: Promise<Uint8Array>) => new TextDecoder().decode(await file)
  expect(await text(school.statements.export(month()))).toContain('a/б?')
  expect(await text(statements.export(month(), { format: 'xlsx' }))).toMatch(/^PK/)
  await expect(school.statements.export('January')).rejects.toMatchObject({ status: 422 })

  const type = 'lesson.recording_ready'
  const added = await eventTypes.put(type, { description: { en: 'Ready.' }, schema: { type: 'object' }, example: {} })
  expect(await eventTypes.list()).toEqual({ data: [added] })
  const publication = { partner_id: id, type, data: { minutes: 1 }, idempotency_key: 'once' }
  expect([await events.create(publication)]).toEqual((await events.createBatch([publication])).events)
  await eventTypes.delete(type)

  const { id: keyId, key } = await keys.create({ name: 'billing' })
  const second = createPlatformClient({ baseUrl: service.url, apiKey: key })
  expect(await second.keys.list()).toMatchObject({ data: [{ id: keyId }] })
  await keys.revoke(keyId)
  await expect(second.overview()).rejects.toMatchObject({ status: 401 })

  expect(await endpointChecks.start()).toEqual(await endpointChecks.count())
  expect(await endpointChecks.list({ verdict: 'refuses' })).toEqual({ data: [], next_cursor: null })
  await endpointChecks.stop()
  expect((await platform.auditLog.list({ partner_id: id })).data).not.toEqual([])
  const before = await platform.overview()
  await partners.erase(id)
  expect((await platform.overview()).partners).toBe(before.partners - 1)
})
