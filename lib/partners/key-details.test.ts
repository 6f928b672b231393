import pg from 'pg'
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { addAdmin, addMember, outcome } from '@/e2e/support/in-process-people'
import { createDatabase } from '@/e2e/support/postgres'
import { addCaller, startRuntime } from '@/e2e/support/runtime'
import { root } from '@/e2e/support/service'
import { formatTime } from '@/lib/contract/fields'
import { listTeammates } from '@/lib/people/accounts/list-teammates'
import { listOperators, removeOperator } from '@/lib/people/accounts/operators'
import { removeTeammate } from '@/lib/people/accounts/remove-teammate'
import { db } from '@/lib/system/database'
import { migrate, migrationNames } from '@/lib/system/migrate'
import { createApiKey, findCallerByApiKey, listApiKeys } from './api-keys'
import { createPlatformKey, findPlatformActor } from './platform-keys'

const START = Date.now()
const at = (second: number) => new Date(START + second * 1000)

let opened: Awaited<ReturnType<typeof startRuntime>>
beforeAll(async () => void (opened = await startRuntime()))
afterAll(() => opened.close())
beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'], now: START }))
afterEach(() => void vi.useRealTimers())

const callerOf = async ({ key }: { key: string }) => (await findCallerByApiKey(key))!.caller

test('a use is written once a minute, and an expired key is told when it expired', async () => {
  const person = await addMember()
  const made = await createApiKey(person, { name: 'CRM', expires_at: at(100) })
  const lastUse = async (second: number) => {
    vi.setSystemTime(at(second))
    await callerOf(made)
    return (await listApiKeys(person.partnerId)).data[0]!.last_used_at
  }
  expect((await listApiKeys(person.partnerId)).data).toMatchObject([{ created_by: person.actor, last_used_at: null }])
  expect([await lastUse(1), await lastUse(60), await lastUse(61)]).toEqual(
    [1, 1, 61].map((second) => formatTime(at(second))),
  )

  vi.setSystemTime(at(100))
  const refusal = { code: 'key_expired', message: expect.stringContaining(formatTime(at(100))) }
  await expect(callerOf(made)).rejects.toMatchObject(refusal)
  await expect(createApiKey(person, { expires_at: at(100) })).rejects.toThrow('must be in the future')
})

test('a key cannot outlast its expiry by making another, be it a platform key', async () => {
  const caller = await callerOf(await createApiKey(await addCaller(), { expires_at: at(100) }))
  const actor = (await findPlatformActor(
    (await createPlatformKey(caller.actor, { name: 'a', expires_at: at(100) })).key,
  ))!
  const makers = [
    (expires_at?: Date) => createApiKey(caller, { expires_at }),
    (expires_at?: Date) => createPlatformKey(actor, { name: 'b', expires_at }),
  ]
  for (const make of makers) {
    expect(await outcome(make(at(101)))).toBe('forbidden')
    expect([(await make()).expires_at, (await make(at(50))).expires_at]).toEqual(
      [at(100), at(50)].map((end) => formatTime(end)),
    )
  }
  const { key } = await makers[1]!()
  await findPlatformActor(key)
  vi.setSystemTime(at(100))
  expect(await outcome(findPlatformActor(key))).toBe('key_expired')
})

test("a teammate's keys, and their keys' keys, are listed and revoked in that school alone, and only if asked", async () => {
  const owner = await addMember()
  const { partnerId } = owner
  const [leaver, other, elsewhere] = [await addMember(partnerId), await addMember(partnerId), await addCaller()]
  await db().membership.create({ data: { accountId: leaver.id, partnerId: elsewhere.partnerId, role: 'owner' } })
  const first = await createApiKey(leaver, { name: 'first' })
  const keys = [
    first,
    await createApiKey(await callerOf(first), { name: 'second' }),
    await createApiKey({ ...elsewhere, actor: leaver.actor }, { name: 'elsewhere' }),
    await createApiKey(other, { name: 'other' }),
  ]
  const listed = async (reader: 'owner' | 'support') =>
    (await listTeammates(partnerId, reader)).data.map((each) => each.keys.map(({ name }) => name).sort())
  expect((await listed('owner')).sort()).toEqual([[], ['first', 'second'], ['other']])
  expect(await listed('support')).toEqual([[], [], []])

  await removeTeammate(owner, owner.signIn, leaver.id, true)
  await removeTeammate(owner, owner.signIn, other.id)
  const working = await Promise.all(keys.map(async ({ key }) => (await findCallerByApiKey(key)) !== null))
  expect(working).toEqual([false, false, true, true])
  expect(await db().auditEntry.count({ where: { partnerId, action: 'api_key.revoked' } })).toBe(2)
})

test("an operator's platform keys can go with them", async () => {
  const [admin, leaver] = [await addAdmin(), await addAdmin()]
  const { id, key } = await createPlatformKey(leaver.actor, { name: 'Video' })
  await findPlatformActor(key)
  expect((await listOperators()).data.find((each) => each.id === leaver.id)?.keys).toMatchObject([{ id }])
  await removeOperator(admin.signIn, leaver.id, true)
  expect(await findPlatformActor(key)).toBeNull()
})

test('the upgrade reads from the audit log who made each key', async () => {
  const pool = new pg.Pool({ connectionString: await createDatabase() })
  onTestFinished(() => pool.end())
  await migrate(
    root,
    pool,
    migrationNames(root).filter((name) => name < '0020'),
  )
  await pool.query(`
    INSERT INTO partners (id, name) VALUES ('a', 'A');
    INSERT INTO accounts (id, email, password_hash, locale) VALUES ('acc', 'dev@school.test', '', 'en');
    INSERT INTO api_keys (id, partner_id, name, hash, ends_with)
      VALUES ('1', 'a', 'CRM', '1', 'aaaa'), ('2', 'a', '', '2', 'bbbb'), ('3', 'a', 'CRM', '3', 'cccc');
    INSERT INTO audit_entries (partner_id, actor_kind, actor_name, action, target, fields) VALUES
      ('a', 'member', 'dev@school.test', 'api_key.created', 'CRM wbk_…aaaa', '{}'),
      ('a', 'platform', '', 'api_key.created', 'wbk_…bbbb', '{}')`)
  await migrate(root, pool)
  const { rows } = await pool.query({ text: 'SELECT maker_kind, maker_id FROM api_keys ORDER BY id', rowMode: 'array' })
  expect(rows).toEqual([
    ['member', 'acc'],
    ['platform', null],
    [null, null],
  ])
})
