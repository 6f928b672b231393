import { Readable } from 'node:stream'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { POST as createKey } from '@/app/api/v1/api-keys/route'
import { POST as createEndpoint } from '@/app/api/v1/endpoints/route'
import { DELETE as deleteType, PUT as putType } from '@/app/api/v1/platform/event-types/[type]/route'
import { POST as publishBatch } from '@/app/api/v1/platform/events/batch/route'
import { POST as publish } from '@/app/api/v1/platform/events/route'
import { DELETE as erasePartner, PATCH as renamePartner } from '@/app/api/v1/platform/partners/[id]/route'
import { POST as createPartner } from '@/app/api/v1/platform/partners/route'
import { reencrypt } from '@/bin/commands/reencrypt'
import { joined } from '@/e2e/support/api'
import { addCaller, startRuntime } from '@/e2e/support/runtime'
import { PLATFORM_KEY, SECRET_KEY } from '@/e2e/support/service'
import { allOperations } from '@/lib/contract/all-operations'
import { createApiKey } from '@/lib/partners/api-keys'
import { createCipher } from '@/lib/system/cipher'
import { db } from '@/lib/system/database'
import { currentWork } from '@/lib/system/work'
import type { Route } from '../http/route'
import { answerOnce } from './answer-once'
import { storedAnswersJob } from './jobs'

let opened: Awaited<ReturnType<typeof startRuntime>>
const lookUps: boolean[] = []

beforeAll(async () => {
  async function resolve() {
    lookUps.push(Boolean(currentWork().open?.tx))
    return ['127.0.0.1']
  }
  opened = await startRuntime({ env: { LOG_LEVEL: 'silent' }, resolve })
})
afterAll(() => opened.close())

async function call(route: Route, bearer: string, key: string | undefined, body?: object, params = {}) {
  const headers: Record<string, string | undefined> = { authorization: `Bearer ${bearer}`, 'idempotency-key': key }
  const answer = await route.answer({
    header: (name) => headers[name],
    params,
    query: new URLSearchParams(),
    body: () => Readable.from([Buffer.from(JSON.stringify(body ?? {}))]),
  })
  return {
    status: answer.status,
    replayed: answer.headers['idempotent-replayed'],
    body: JSON.parse(answer.body ?? '{}'),
  }
}

async function addKeyHolder() {
  const caller = await addCaller()
  return { caller, where: { partnerId: caller.partnerId }, key: (await createApiKey(caller)).key }
}

const hook = { url: 'https://school.example/hook' }

test('every POST takes a key, but those that a repeat cannot double', () => {
  expect(
    allOperations.flatMap(({ method, idempotency, id }) => (method === 'post' && !idempotency ? id : [])).sort(),
  ).toEqual([
    'acceptInvitation',
    'adjustBalance',
    'checkAllEndpoints',
    'checkEndpoint',
    'clearSecondFactor',
    'confirmSecondFactor',
    'endSignIns',
    'importPartners',
    'inspectLink',
    'mailResetLink',
    'recoverEndpoint',
    'removeSecondFactor',
    'renewRecoveryCodes',
    'reportPresenceBatch',
    'requestPasswordReset',
    'setUpSecondFactor',
    'topUpBalance',
  ])
})

test('a repeat gets the first answer with no new look-up, and another request with its key is 409', async () => {
  const { key, where } = await addKeyHolder()
  const first = await call(createEndpoint, key, 'k', hook)
  expect(first).toMatchObject({ status: 201, replayed: undefined })
  expect(await call(createEndpoint, key, '"k"', hook)).toEqual({ ...first, replayed: 'true' })
  expect(lookUps, 'made inside a transaction').toEqual([false])
  expect((await call(createEndpoint, key, 'k', { url: `${hook.url}2` })).body.code).toBe('idempotency_conflict')
  expect((await call(createKey, key, 'k')).body.code).toBe('idempotency_conflict')
  expect((await call(createKey, key, 'k'.repeat(256))).body.detail).toContain('Idempotency-Key: must be at most 255')
  expect(await db().endpoint.count({ where })).toBe(1)
})

test("a key is its caller's alone", async () => {
  const { caller, key } = await addKeyHolder()
  const callers = [key, (await createApiKey(caller, { name: 'other' })).key, (await addKeyHolder()).key]
  const made = await Promise.all(callers.map((bearer) => call(createKey, bearer, 'same')))
  expect(new Set(made.map(({ body }) => body.key)).size).toBe(3)
})

test('two visitors of portal links do not share a key', async () => {
  const { partnerId } = await addCaller()
  const ask = (id: string) =>
    answerOnce(
      {
        key: 'k',
        actor: { kind: 'link', name: '' },
        signIn: { id, kind: 'link', accountId: null, email: null, partnerId },
        partnerId,
        request: [],
      },
      { prepare: async () => {}, perform: async () => id },
    )
  expect([(await ask('first')).answer, (await ask('second')).answer]).toEqual(['first', 'second'])
})

test('a refusal leaves the key free, and work whose answer cannot be stored is undone', async () => {
  const { key, where } = await addKeyHolder()
  expect((await call(createEndpoint, key, 'k', { ...hook, headers: { Host: 'a' } })).status).toBe(422)
  await opened.pool.query('ALTER TABLE stored_answers ADD CONSTRAINT full_disk CHECK (false) NOT VALID')
  expect((await call(createEndpoint, key, 'k', hook)).status).toBe(500)
  await opened.pool.query('ALTER TABLE stored_answers DROP CONSTRAINT full_disk')
  expect(await db().endpoint.count({ where })).toBe(0)
  expect((await call(createEndpoint, key, 'k', hook)).status).toBe(201)
})

test('an answer is stored encrypted, follows a new SECRET_KEY, and expires', async () => {
  const { key, where } = await addKeyHolder()
  const { body } = await call(createKey, key, 'k')
  expect((await db().storedAnswer.findFirstOrThrow({ where })).exchange).not.toContain(body.key)

  const client = await opened.pool.connect()
  await client.query('BEGIN')
  await reencrypt(client, SECRET_KEY, 'another key')
  const { rows } = await client.query('SELECT exchange FROM stored_answers WHERE partner_id = $1', [where.partnerId])
  await client.query('ROLLBACK').finally(() => client.release())
  expect(createCipher('another key').decrypt(rows[0].exchange)).toContain(body.key)

  const expire = () => db().storedAnswer.updateMany({ where, data: { expiresAt: new Date(0) } })
  await expire()
  expect((await call(createKey, key, 'k')).body.key).toMatch(new RegExp(`^(?!${body.key})wbk_`))
  await storedAnswersJob.run(new AbortController().signal)
  expect(await db().storedAnswer.count({ where })).toBe(1)
  await expire()
  await storedAnswersJob.run(new AbortController().signal)
  expect(await db().storedAnswer.count({ where })).toBe(0)
})

test("an erased partner's answer goes with it, and a rename does not bring it back", async () => {
  const partner = { id: 'lyceum', name: 'Лицей' }
  const racing = await Promise.all([1, 2, 3].map(() => call(createPartner, PLATFORM_KEY, 'k', partner)))
  expect(racing.map(({ status, replayed }) => `${status} ${replayed}`).sort()).toEqual([
    '201 true',
    '201 true',
    '201 undefined',
  ])
  await call(erasePartner, PLATFORM_KEY, undefined, {}, partner)
  expect((await call(renamePartner, PLATFORM_KEY, undefined, { name: 'Другой' }, partner)).status).toBe(404)
  expect(await call(createPartner, PLATFORM_KEY, 'k', partner)).toMatchObject({ status: 201, replayed: undefined })
})

test("on a publish, the header stands for an event's own key", async () => {
  const { where } = await addKeyHolder()
  const event = { ...joined(where.partnerId), idempotency_key: undefined }
  const batch = { events: [event, event, { ...event, idempotency_key: 'one' }] }
  const one = await call(publish, PLATFORM_KEY, 'one', event)
  const several = await call(publishBatch, PLATFORM_KEY, 'several', batch)
  expect(several.body.events[2]).toEqual(one.body)
  expect(await call(publishBatch, PLATFORM_KEY, 'several', batch)).toEqual(several)
  expect(await db().event.count({ where })).toBe(3)

  const type = { type: 'lesson.noted' }
  await call(
    putType,
    PLATFORM_KEY,
    undefined,
    { description: { en: 'A note' }, schema: { type: 'object' }, example: {} },
    type,
  )
  const note = { ...event, ...type, data: {} }
  const noted = await call(publish, PLATFORM_KEY, 'note', note)
  await call(deleteType, PLATFORM_KEY, undefined, {}, type)
  expect(await call(publish, PLATFORM_KEY, 'note', note)).toEqual({ ...noted, status: 202 })
})
