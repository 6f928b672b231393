import { randomUUID } from 'node:crypto'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { PLATFORM, startRuntime } from '@/e2e/support/runtime'
import { PLATFORM_KEY } from '@/e2e/support/service'
import type { ImportRequest } from '@/lib/contract/import'
import { setBalance } from '@/lib/metering/balance/set-balance'
import { findCallerByApiKey, listApiKeys } from '@/lib/partners/api-keys'
import { requirePartnerId } from '@/lib/partners/find-partner'
import { db } from '@/lib/system/database'
import { createEndpoint } from '@/lib/webhooks/endpoints/create-endpoint'
import { getDefaultEndpoint, listEndpoints } from '@/lib/webhooks/endpoints/read-endpoints'
import { showSecret } from '@/lib/webhooks/endpoints/secrets'
import { publishBatch } from '@/lib/service/publish-events'
import { erasePartner } from '../partners/erase-partner'
import { importPartners } from './import-partners'

const actor = { kind: 'platform', name: '' } as const
let opened: Awaited<ReturnType<typeof startRuntime>>

// Nothing is sent: no engine runs.
async function resolve(host: string) {
  if (host === 'gone.test') throw Object.assign(new Error('no such name'), { code: 'ENOTFOUND' })
  if (host === 'our-fault.test') throw Object.assign(new Error('no sockets'), { code: 'EMFILE' })
  return [host === 'private.test' ? '10.0.0.1' : '127.0.0.1']
}
beforeAll(async () => void (opened = await startRuntime({ resolve })))
afterAll(() => opened.close())

const hush = () => `hush+/=${randomUUID()}`
const endpoint = (settings: object = {}) => ({ url: 'https://a.test/hook', secret: hush(), paused: true, ...settings })
const school = (settings: object = {}) => ({
  id: `school-${randomUUID().slice(0, 8)}`,
  name: 'Лицей',
  api_keys: [{ key: hush(), name: 'CRM' }],
  endpoints: [endpoint()],
  ...settings,
})

async function readEverything() {
  const tables = ['partners', 'api_keys', 'endpoints', 'balances', 'ledger_entries', 'audit_entries', 'events']
  const rows = tables.map((table) => db().$queryRawUnsafe(`SELECT json_agg(t ORDER BY t::text)::text FROM ${table} t`))
  return JSON.stringify(await Promise.all(rows))
}

/** Every import here is first a dry run, which must say the same, write nothing, and quote no secret. */
async function run(partners: unknown[], settings: Partial<ImportRequest> = {}) {
  const before = await readEverything()
  const dry = await importPartners(actor, { ...settings, partners, dry_run: true })
  expect(await readEverything()).toBe(before)
  const { results } = await importPartners(actor, { ...settings, partners })
  expect(results).toEqual(dry.results)
  expect(JSON.stringify(results) + (await readEverything())).not.toContain('hush')
  return results.map(({ outcome, problems }) =>
    [outcome, ...problems.map(({ field, code }) => `${field} ${code}`)].join(': '),
  )
}

const callerOf = async ({ id }: { id: string }) => ({ partnerId: await requirePartnerId(id), actor })
const publish = async (partner_id: string) =>
  (await publishBatch([{ partner_id, type: 'balance.low', data: { balance_seconds: 60, balance_minutes: 1 } }])).events

test('a partner comes with its keys, secrets, zone and balance, and with no event', async () => {
  const others = Array.from({ length: 19 }, (_, at) => endpoint({ url: `https://u:hush@b.test/${at}` }))
  const given = school({ time_zone: 'asia/yekaterinburg', balance_seconds: 0, endpoints: [endpoint(), ...others] })
  expect(await run([given])).toEqual(['created'])
  expect(await run([given])).toEqual(['unchanged'])

  const caller = await callerOf(given)
  const { partnerId } = caller
  const { key } = given.api_keys[0]!
  expect(await findCallerByApiKey(key)).toMatchObject({
    caller: { partnerId, actor: { name: `CRM …${key.slice(-4)}` } },
  })
  expect((await listApiKeys(partnerId)).data).toMatchObject([{ masked: `…${key.slice(-4)}` }])
  const first = await getDefaultEndpoint(partnerId)
  expect(first).toMatchObject({ url: 'https://a.test/hook', paused: true, event_types: null })
  expect(await showSecret(caller, first.id)).toEqual({ secret: given.endpoints[0]!.secret })
  const include = { balance: true, events: true, auditEntries: { orderBy: { id: 'asc' } } } as const
  expect(await db().partner.findUnique({ where: { id: partnerId }, include })).toMatchObject({
    timeZone: 'Asia/Yekaterinburg',
    balance: { seconds: 0n },
    events: [],
    auditEntries: [{ action: 'partner.imported' }, { action: 'balance.imported' }, { action: 'secret.viewed' }],
  })
  expect(await db().ledgerEntry.findMany({ where: { partnerId } })).toMatchObject([{ kind: 'opening', seconds: 0n }])
})

test('a refused partner leaves nothing and stops no other', async () => {
  const holder = school()
  await run([holder])
  const good = school()
  const second = (url: string) => school({ endpoints: [endpoint(), endpoint({ url })] })
  const twice = endpoint()
  const cases: [unknown, string][] = [
    [good, 'created'],
    [good, 'refused: id duplicate'],
    [null, 'refused: body invalid_type'],
    [school({ api_keys: good.api_keys }), 'refused: api_keys[0].key key_taken'],
    [school({ api_keys: holder.api_keys }), 'refused: api_keys[0].key key_taken'],
    [school({ api_keys: [{ key: PLATFORM_KEY }] }), 'refused: api_keys[0].key key_taken'],
    [school({ api_keys: [{ key: 'hush'.padEnd(15, 'x') }] }), 'refused: api_keys[0].key invalid_format'],
    [school({ api_keys: [{ key: 'x'.repeat(16) }, { key: '~'.repeat(256) }] }), 'created'],
    [school({ endpoints: [endpoint({ secret: `${hush()} x` })] }), 'refused: endpoints[0].secret invalid_format'],
    [school({ endpoints: [twice, twice] }), 'refused: endpoints[1] duplicate'],
    [school({ time_zone: hush() }), 'refused: time_zone invalid_format'],
    [second('http://u:hush@a.test/'), 'refused: endpoints[1].url url_not_https'],
    [second('https://private.test/?hush'), 'refused: endpoints[1].url url_not_public'],
    [second('https://u:hush@gone.test/'), 'created: endpoints[1].url url_unresolvable'],
    [second('https://our-fault.test/'), 'created: endpoints[1].url url_unresolvable'],
  ]
  const [partners, endpoints] = [await db().partner.count(), await db().endpoint.count()]
  expect(await run(cases.map(([partner]) => partner))).toEqual(cases.map(([, result]) => result))
  expect([await db().partner.count(), await db().endpoint.count()]).toEqual([partners + 4, endpoints + 6])
})

test('other values than before are refused, and the balance then stays out too', async () => {
  const given = school()
  await run([given])
  const changed = (settings: object) => ({ endpoints: [{ ...given.endpoints[0], ...settings }] })
  const cases: [object, string][] = [
    [{ name: 'Гимназия' }, 'name'],
    [{ time_zone: 'Europe/Moscow' }, 'time_zone'],
    [{ api_keys: [...given.api_keys, { key: hush() }] }, 'api_keys[1].key'],
    [{ api_keys: [] }, 'api_keys'],
    [{ endpoints: [] }, 'endpoints'],
    [{ endpoints: [...given.endpoints, endpoint({ url: 'https://b.test/' })] }, 'endpoints[1].url'],
    [changed({ secret: hush() }), 'endpoints[0].secret'],
    [changed({ event_types: ['lesson.ended'] }), 'endpoints[0].event_types'],
    [changed({ ordered: true }), 'endpoints[0].ordered'],
    [changed({ max_per_second: 2 }), 'endpoints[0].max_per_second'],
    [changed({ paused: false }), 'endpoints[0].paused'],
  ]
  const before = await readEverything()
  for (const [change, field] of cases) {
    expect(await run([{ ...given, balance_seconds: 60, ...change }])).toEqual([`refused: ${field} differs`])
  }
  expect(await readEverything()).toBe(before)
})

test('a balance is given once; its moving, a resumed endpoint and an added one are no difference', async () => {
  const given = school()
  await run([given])
  expect(await run([{ id: given.id, name: given.name, balance_seconds: 7200 }])).toEqual(['updated'])
  const caller = await callerOf(given)
  await setBalance(caller, 5000)
  await db().endpoint.updateMany({ where: { partnerId: caller.partnerId }, data: { paused: false } })
  await createEndpoint(caller, { url: 'https://b.test/own' })

  expect(await run([{ ...given, balance_seconds: 7200 }])).toEqual(['unchanged'])
  expect(await run([{ ...given, balance_seconds: 5000 }])).toEqual(['refused: balance_seconds differs'])
  expect(await db().balance.findUnique({ where: { partnerId: caller.partnerId } })).toMatchObject({ seconds: 5000n })
  expect((await getDefaultEndpoint(caller.partnerId)).paused).toBe(false)
})

test('resuming leaves what is given as paused, and needs the last event id', async () => {
  const given = school({ endpoints: [endpoint(), endpoint()] })
  await run([given])
  const live = { ...given, endpoints: [given.endpoints[0], { ...given.endpoints[1], paused: false }] }
  await expect(run([live], { resume: true })).rejects.toThrow('last_event_id')
  expect(await run([live], { resume: true, last_event_id: 0 })).toEqual(['updated'])
  expect((await listEndpoints(given.id)).data.map(({ paused }) => paused)).toEqual([true, false])
})

test("events that wait under the old system's ids are named, and their partner is not resumed", async () => {
  const [early, tested] = [school(), school()]
  await run([early, tested])
  await publish(early.id)
  await publishBatch([{ partner_id: tested.id, type: 'webhook.test', data: { message: '' } }])
  const settings = { last_event_id: 1_000_000 }
  expect(await run([early, tested], settings)).toEqual(['unchanged: last_event_id event_ids_reused', 'unchanged'])
  await publish(tested.id)
  const live = [early, tested].map((given) => ({ ...given, endpoints: [{ ...given.endpoints[0], paused: false }] }))
  expect(await run(live, { ...settings, resume: true })).toEqual(['refused: last_event_id event_ids_reused', 'updated'])
  expect((await getDefaultEndpoint(early.id)).paused).toBe(true)
})

test('only a real import raises event ids, whatever its outcomes, and it never lowers them', async () => {
  const given = school()
  await run([given])
  await importPartners(actor, { dry_run: true, last_event_id: 5_000_000, partners: [] })
  expect((await publish(given.id))[0]!.id).toBeLessThan(5_000_000)
  expect(await run([null], { last_event_id: 5_000_000 })).toEqual(['refused: body invalid_type'])
  const [event] = await publish(given.id)
  expect(event!.id).toBeGreaterThan(5_000_000)
  expect(await importPartners(actor, { last_event_id: 5, partners: [] })).toMatchObject({ last_event_id: event!.id })
  expect((await publish(given.id))[0]!.id).toBeGreaterThan(event!.id)
})

test('an erased partner can be imported again at once', async () => {
  const given = school({ balance_seconds: 60 })
  await run([given])
  await erasePartner({ partnerId: given.id, actor: PLATFORM })
  expect(await run([{ ...given, balance_seconds: 90 }])).toEqual(['created'])
  expect(await run([{ ...given, balance_seconds: 90 }])).toEqual(['unchanged'])
})

test('of racing imports, one creates each partner', async () => {
  const partners = Array.from({ length: 45 }, () => school({ balance_seconds: 60 }))
  const answers = await Promise.all([1, 2, 3].map(() => importPartners(actor, { partners })))
  const outcomes = partners.map((_, at) => answers.map(({ results }) => results[at]!.outcome).sort())
  expect(outcomes).toEqual(partners.map(() => ['created', 'unchanged', 'unchanged']))
  expect(await db().endpoint.count({ where: { partnerId: { in: partners.map(({ id }) => id) } } })).toBe(45)
})
