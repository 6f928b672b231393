import { Readable } from 'node:stream'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { POST as postKey } from '@/app/api/v1/api-keys/route'
import { POST as postPlatformKey } from '@/app/api/v1/platform/keys/route'
import { POST as postPartnerKey } from '@/app/api/v1/platform/partners/[id]/api-keys/route'
import { addAdmin, addMember, outcome, tokenOf, type Person } from '@/e2e/support/in-process-people'
import { addCaller, startRuntime } from '@/e2e/support/runtime'
import { PASSWORD } from '@/e2e/support/sign-in'
import { createApiKey, findCallerByApiKey } from '@/lib/partners/api-keys'
import type { Route } from '@/lib/service/http/route'
import { answerOnce } from '@/lib/service/idempotency/answer-once'
import { db } from '@/lib/system/database'
import { changeRole } from './change-role'
import { findStoredLink } from './find-link'
import { findSignInById } from './find-sign-in'
import { inviteTeammate } from './invite-teammate'
import { changeOperatorRole, listOperators, removeOperator } from './operators'
import { redeemLink } from './redeem-link'
import { removeTeammate } from './remove-teammate'

let opened: Awaited<ReturnType<typeof startRuntime>>
let admin: Person
beforeAll(async () => {
  opened = await startRuntime()
  admin = await addAdmin()
})
afterAll(() => opened.close())

/** The status of a call whose body arrives once `meanwhile` is done. */
async function callDuring(route: Route, { cookie }: Person, meanwhile: () => Promise<unknown>, params = {}) {
  async function* body() {
    await meanwhile()
    yield Buffer.from('{"name":"late"}')
  }
  const header = (name: string) => (name === 'cookie' ? cookie : undefined)
  return (await route.answer({ header, params, query: new URLSearchParams(), body: () => Readable.from(body()) }))
    .status
}

async function addAdminWithSchool() {
  const [person, { partnerId }] = [await addAdmin(), await addCaller()]
  await db().membership.create({ data: { accountId: person.id, partnerId, role: 'owner' } })
  return { ...person, partnerId, signIn: (await findSignInById(person.signIn.id))! }
}

test("a key that is asked for just before its maker's removal or demotion is not made", async () => {
  const owner = await addMember()
  const { partnerId, signIn } = owner
  const [removed, demoted] = [await addMember(partnerId), await addMember(partnerId)]
  const [first, second] = [await addAdmin(), await addAdmin()]
  expect([
    await callDuring(postKey, removed, () => removeTeammate(owner, signIn, removed.id, true)),
    await callDuring(postKey, demoted, () => changeRole(owner, signIn, demoted.id, 'viewer', true)),
    await callDuring(postPlatformKey, first, () => removeOperator(admin.signIn, first.id)),
    await callDuring(postPartnerKey, second, () => removeOperator(admin.signIn, second.id), { id: partnerId }),
    await callDuring(postKey, owner, async () => {}),
    await callDuring(postPlatformKey, admin, async () => {}),
    await callDuring(postPartnerKey, admin, async () => {}, { id: partnerId }),
  ]).toEqual([403, 403, 403, 403, 201, 201, 201])
})

test("an admin's keys for schools are listed and can go with them, but not those of a school where they stay", async () => {
  const [leaver, school] = [await addAdminWithSchool(), await addCaller()]
  const made = await createApiKey({ ...school, actor: leaver.actor }, { name: 'made' })
  const keys = [
    made,
    await createApiKey((await findCallerByApiKey(made.key))!.caller, { name: 'child' }),
    await createApiKey(leaver, { name: 'own' }),
    await createApiKey({ ...school, actor: admin.actor }, { name: "a colleague's" }),
  ]
  const partner = { id: school.partnerId }
  const listed = (await listOperators()).data.find(({ id }) => id === leaver.id)!.keys
  expect(listed).toMatchObject([
    { name: 'made', partner },
    { name: 'child', partner },
  ])

  await removeOperator(admin.signIn, leaver.id, true)
  const working = await Promise.all(keys.map(async ({ key }) => (await findCallerByApiKey(key)) !== null))
  expect(working).toEqual([false, false, true, true])
  const where = { partnerId: school.partnerId, action: 'api_key.revoked', actorName: admin.email }
  expect(await db().auditEntry.count({ where })).toBe(2)
})

test("an invitation that is asked for just before an admin's demotion proves no address", async () => {
  const person = await addAdminWithSchool()
  await changeOperatorRole(admin.signIn, person.id, 'support')
  const { url } = await inviteTeammate(person, person.signIn, { email: 'stranger@school.test' })
  expect((await findStoredLink(db(), tokenOf(url))).proves).toBe(false)
})

test("a demoted admin's invitations from before the upgrade end too, and those they made as an owner stay", async () => {
  const [person, { partnerId }] = [await addAdminWithSchool(), await addCaller()]
  const invitations = [
    await inviteTeammate({ ...person, partnerId }, person.signIn, { email: 'a@school.test' }),
    await inviteTeammate(person, person.signIn, { email: 'b@school.test' }),
  ]
  await db().oneTimeLink.updateMany({ where: { makerId: person.id }, data: { proves: false } })
  await changeOperatorRole(admin.signIn, person.id, 'support')
  const found = invitations.map(({ url }) => outcome(findStoredLink(db(), tokenOf(url))))
  expect(await Promise.all(found)).toEqual(['link_invalid', 'done'])
})

test('an account that gives way passes on no stored answer', async () => {
  const holder = await addMember()
  const { partnerId, actor, email } = holder
  const ask = ({ signIn }: Pick<Person, 'signIn'>, secret: string) =>
    answerOnce(
      { key: '1', actor, signIn, partnerId, request: [] },
      { prepare: async () => {}, perform: async () => secret },
    )
  await ask(holder, "the holder's")
  await db().account.update({ where: { email }, data: { proved: false } })
  const { url } = await inviteTeammate(await addCaller(), admin.signIn, { email })
  const signIn = (await findSignInById(await redeemLink({ token: tokenOf(url), password: PASSWORD, locale: 'en' })))!
  expect((await ask({ signIn }, 'their own')).answer).toBe('their own')
})
