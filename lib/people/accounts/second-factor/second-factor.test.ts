import { TOTP } from 'otpauth'
import { afterAll, afterEach, beforeAll, beforeEach, expect, test, vi } from 'vitest'
import { reencrypt } from '@/bin/commands/reencrypt'
import { addAdmin, addMember, outcome, tokenOf, type Person } from '@/e2e/support/in-process-people'
import { addCaller, startRuntime } from '@/e2e/support/runtime'
import { SECRET_KEY } from '@/e2e/support/service'
import { PASSWORD } from '@/e2e/support/sign-in'
import { identifyPlatform } from '@/lib/service/http/identify-caller'
import { createCipher } from '@/lib/system/cipher'
import { db, transaction } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { changePassword } from '../change-password'
import { findSignInById } from '../find-sign-in'
import { inviteTeammate } from '../invite-teammate'
import { issueLink } from '../issue-link'
import { markBrowser } from '../known-browser'
import { createOperatorLink } from '../operator-link'
import { endSignIns, listSignIns } from '../own-sign-ins'
import { reauthenticated } from '../reauthenticate'
import { redeemLink } from '../redeem-link'
import { clearLostFactor, signOutEverywhere } from '../rescue-account'
import { signInWithPassword } from '../sign-in-with-password'
import { getSecondFactor, removeSecondFactor, renewRecoveryCodes } from './manage'
import { requireOfOperators } from './policy'
import { beginSetUp, confirmSetUp } from './set-up'

const password = PASSWORD
const NEW_PASSWORD = 'другой длинный пароль'
const WRONG_RECOVERY_CODE = 'a'.repeat(24)

let opened: Awaited<ReturnType<typeof startRuntime>>
let now = Date.now()

// No job runs, so mails stay in the queue.
beforeAll(
  async () => void (opened = await startRuntime({ env: { SMTP_URL: 'smtp://127.0.0.1:1', MAIL_FROM: 'a@b.test' } })),
)
afterAll(() => opened.close())
beforeEach(() => void vi.useFakeTimers({ toFake: ['Date'], now: (now += 60_000) }))
afterEach(() => void vi.useRealTimers())

const pass = (seconds: number) => vi.setSystemTime((now += seconds * 1000))

async function addFactor({ signIn }: Person, code?: string) {
  const { secret } = await beginSetUp(signIn, { password, code })
  const app = new TOTP({ secret })
  const { recovery_codes } = await confirmSetUp(signIn, app.generate())
  return {
    secret,
    recovery: recovery_codes.map((each) => each.replaceAll('-', '')),
    current: () => app.generate(),
    next: () => (pass(30), app.generate()),
    wrong: () => ['000000', '111111', '222222', '333333'].find((token) => app.validate({ token }) === null)!,
  }
}

const signIn = ({ email }: Person, code?: string, more = {}) =>
  outcome(signInWithPassword({ email, password, code, ...more }))
const isSignedIn = async (id: string) => (await findSignInById(id)) !== null
const redeem = (url: string, more = {}) =>
  outcome(redeemLink({ token: tokenOf(url), password: NEW_PASSWORD, locale: 'en', ...more }))

async function logged({ email }: Person) {
  const where = { target: email, action: { startsWith: 'second_factor.' } }
  const entries = await db().auditEntry.findMany({ where, orderBy: { id: 'asc' } })
  return entries.map(({ action, actorName }) => action.split('.')[1] + (actorName === email ? '' : ` by ${actorName}`))
}

const mailed = async ({ id }: Person) =>
  (await db().mail.findMany({ where: { accountId: id }, orderBy: { id: 'asc' } })).map(
    ({ subject }) => subject.split(':')[0],
  )

test('adding one takes the password and a first code from the same browser, and ends the other sign-ins', async () => {
  const person = await addMember()
  const other = (await findSignInById(await signInWithPassword({ email: person.email, password })))!
  expect(await outcome(beginSetUp(person.signIn, { password: 'not it' }))).toBe('wrong_password')

  const app = new TOTP({ secret: (await beginSetUp(person.signIn, { password })).secret })
  expect(await signIn(person)).toBe('done')
  expect(await outcome(confirmSetUp(other, app.generate()))).toBe('set_up_expired')
  expect(await outcome(confirmSetUp(person.signIn, WRONG_RECOVERY_CODE))).toBe('wrong_code')
  pass(15 * 60)
  expect(await outcome(confirmSetUp(person.signIn, app.generate()))).toBe('set_up_expired')

  const factor = await addFactor(person)
  expect([await isSignedIn(person.signIn.id), await isSignedIn(other.id)]).toEqual([true, false])
  expect(await signIn(person)).toBe('code_required')
  expect(await signIn(person, factor.current())).toBe('code_used')
  expect(await signIn(person, factor.next(), { password: 'not it' })).toBe('wrong_password')
  expect(await signIn(person, factor.current())).toBe('done')
  expect([await logged(person), await mailed(person)]).toEqual([['added'], ['A second factor was added']])
})

test('of racing sign-ins with one code, one gets in, and an older code is no good afterwards', async () => {
  const person = await addMember()
  const factor = await addFactor(person)
  const older = factor.next()
  for (const code of [factor.next(), factor.recovery[0]]) {
    const outcomes = await Promise.all(Array.from({ length: 4 }, () => signIn(person, code)))
    expect(outcomes.filter((each) => each === 'done')).toHaveLength(1)
  }
  expect(await signIn(person, older)).toBe('code_used')
  expect(await db().signIn.count({ where: { accountId: person.id } })).toBe(3)
  expect((await getSecondFactor(person.signIn)).recovery_codes_left).toBe(9)
  expect(await logged(person)).toEqual(['added', 'recovery_used'])
})

test('a burst gets five tries and a day twenty, which leaves the owner other ways in', async () => {
  const person = await addMember()
  const factor = await addFactor(person)
  const burst = await Promise.all(Array.from({ length: 8 }, () => signIn(person, factor.wrong())))
  expect(burst.sort()).toEqual([...Array(3).fill('too_many_codes'), ...Array(5).fill('wrong_code')])
  expect(await signIn(person, factor.next())).toBe('too_many_codes')

  for (let round = 0; round < 3; round++) {
    pass(301)
    for (let n = 0; n < 5; n++) expect(await signIn(person, factor.wrong())).toBe('wrong_code')
  }
  pass(301)
  expect(await signIn(person, factor.current())).toBe('too_many_codes')
  expect(await mailed(person)).toEqual(['A second factor was added', 'Too many wrong codes'])

  expect(await signIn(person, factor.current(), { browserMark: await markBrowser(person.email) })).toBe('done')
  expect(await signIn(person, factor.recovery[0])).toBe('done')
  pass(24 * 3600)
  expect(await signIn(person, factor.current())).toBe('done')
})

test('a reset link changes nothing without the code, and keeps the factor', async () => {
  const person = await addMember()
  const factor = await addFactor(person)
  const { url } = await transaction((tx) =>
    issueLink(tx, null, { kind: 'reset', accountId: person.id, partnerId: null }),
  )
  expect([await redeem(url), await redeem(url, { code: factor.wrong() })]).toEqual(['code_required', 'wrong_code'])
  expect(await redeem(url, { code: factor.next(), password: 'Password123' })).toBe('password_too_common')
  expect([await isSignedIn(person.signIn.id), await signIn(person, factor.current())]).toEqual([true, 'done'])

  expect(await redeem(url, { code: factor.next() })).toBe('done')
  expect(await signIn(person, undefined, { password: NEW_PASSWORD })).toBe('code_required')
  expect((await mailed(person)).at(-1)).toBe('Your password was changed by a link')
})

test("neither an invitation nor a start's link gets round it, and reset-operator clears it", async () => {
  const admin = await addAdmin()
  await addFactor(admin)
  const { email } = admin
  const invitation = await inviteTeammate(await addCaller(), null, { email })
  expect(await redeem(invitation.url)).toBe('account_exists')
  pass(1)
  expect(await redeem(createOperatorLink(runtime().settings, 60_000, 'set-up'), { email })).toBe('link_invalid')
  expect(await signIn(admin)).toBe('code_required')

  expect(await redeem(createOperatorLink(runtime().settings, 60_000), { email })).toBe('done')
  expect(await signIn(admin, undefined, { password: NEW_PASSWORD })).toBe('done')
  expect(await logged(admin)).toEqual(['added', 'cleared by reset-operator'])
})

test('replacing it, renewing its codes and removing it each take the password and a code', async () => {
  const person = await addMember()
  const first = await addFactor(person)
  for (const change of [beginSetUp, renewRecoveryCodes, removeSecondFactor]) {
    const tries = [{ password }, { password, code: WRONG_RECOVERY_CODE }, { password: 'not it', code: first.next() }]
    const outcomes = []
    for (const credentials of tries) outcomes.push(await outcome(change(person.signIn, credentials)))
    expect(outcomes).toEqual(['code_required', 'wrong_code', 'wrong_password'])
  }
  const second = await addFactor(person, first.next())
  expect([await signIn(person, first.next()), await signIn(person, first.recovery[0])]).toEqual([
    'wrong_code',
    'wrong_code',
  ])
  await renewRecoveryCodes(person.signIn, { password, code: second.next() })
  expect(await signIn(person, second.recovery[0])).toBe('wrong_code')
  await removeSecondFactor(person.signIn, { password, code: second.next() })
  expect(await signIn(person)).toBe('done')
  expect(await logged(person)).toEqual(['added', 'replaced', 'codes_renewed', 'removed'])
  expect(await mailed(person)).toHaveLength(4)
})

test("an admin clears another's factor with their own password, and ends another's sign-ins", async () => {
  const [admin, person] = [await addAdmin(), await addMember()]
  await addFactor(person)
  expect(await outcome(clearLostFactor(admin, admin.id, { password }))).toBe('forbidden')
  expect(await outcome(clearLostFactor(admin, person.id, { password: 'not it' }))).toBe('wrong_password')
  await clearLostFactor(admin, person.id, { password })
  expect(await isSignedIn(person.signIn.id)).toBe(false)
  expect(await logged(person)).toEqual(['added', `cleared by ${admin.email}`])

  const again = await signInWithPassword({ email: person.email, password })
  await signOutEverywhere(admin, person.id)
  expect([await isSignedIn(again), await isSignedIn(admin.signIn.id)]).toEqual([false, true])
})

test('once it is required, an operator who has none holds no role, and one who has cannot remove it', async () => {
  const [admin, colleague, member] = [await addAdmin(), await addAdmin(), await addMember()]
  const require = (required: boolean, code?: string) =>
    outcome(
      reauthenticated(admin.signIn, { password, code }, (tx, own) =>
        requireOfOperators(tx, own, admin.actor, required),
      ),
    )
  const callAs = ({ cookie }: Person) => outcome(identifyPlatform({ header: (name) => ({ cookie })[name] }, 'get'))
  expect(await require(true)).toBe('second_factor_required')
  const factor = await addFactor(admin)
  expect(await require(true, factor.next())).toBe('done')

  expect([await callAs(admin), await callAs(colleague)]).toEqual(['done', 'second_factor_required'])
  expect(await findSignInById(colleague.signIn.id)).toMatchObject({ operatorRole: null, role: null, memberships: [] })
  expect((await findSignInById(member.signIn.id))?.role).toBe('owner')
  expect(await outcome(removeSecondFactor(admin.signIn, { password, code: factor.next() }))).toBe('forbidden')
  await addFactor(colleague)
  expect(await callAs(colleague)).toBe('done')
  expect(await require(false, factor.next())).toBe('done')
})

test('secrets and recovery codes are not stored as they are, and a new key takes the secrets over', async () => {
  const person = await addMember()
  const factor = await addFactor(person)
  const pending = await beginSetUp(person.signIn, { password, code: factor.next() })
  const read = `SELECT secret, pending_secret, recovery_hashes FROM second_factors JOIN sign_ins USING (account_id) WHERE id = $1`
  const client = await opened.pool.connect()
  await client.query('BEGIN')
  await reencrypt(client, SECRET_KEY, 'another key')
  const [row] = (await client.query(read, [person.signIn.id])).rows
  await client.query('ROLLBACK').finally(() => client.release())
  expect([row.secret, row.pending_secret].map(createCipher('another key').decrypt)).toEqual([
    factor.secret,
    pending.secret,
  ])
  expect(row.recovery_hashes).not.toContain(factor.recovery[0])
})

test("a person lists and ends their own sign-ins, and nobody else's, and an unused one lapses", async () => {
  const [person, stranger] = [await addMember(), await addMember()]
  const from = (userAgent: string) => (pass(1), signInWithPassword({ email: person.email, password, userAgent }))
  const laptop = await from('Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:133.0) Gecko/20100101 Firefox/133.0')
  const script = await from('x'.repeat(5000))
  expect((await listSignIns(person.signIn)).data).toMatchObject([
    { id: script, browser: null, current: false },
    { id: laptop, browser: 'Firefox', os: 'Windows', current: false },
    { current: true },
  ])
  expect(await outcome(endSignIns(stranger.signIn, { id: laptop, password }))).toBe('not_found')
  expect(await outcome(endSignIns(person.signIn, { id: laptop, password: 'not it' }))).toBe('wrong_password')
  await endSignIns(person.signIn, { id: laptop, password })
  expect([await isSignedIn(laptop), await isSignedIn(script)]).toEqual([false, true])
  await endSignIns(person.signIn, { password })
  expect(await isSignedIn(script)).toBe(false)

  pass(6 * 86_400)
  expect(await isSignedIn(person.signIn.id)).toBe(true)
  pass(2 * 86_400)
  expect([await isSignedIn(person.signIn.id), await isSignedIn(stranger.signIn.id)]).toEqual([true, false])
})

test('a change of password is mailed, but to an address that nobody has proved only so often', async () => {
  const person = await addMember()
  await db().account.update({ where: { id: person.id }, data: { proved: false } })
  for (let n = 0; n < 6; n++) await changePassword(person.signIn, password, password)
  expect(await mailed(person)).toEqual(Array(5).fill('Your password was changed'))
})
