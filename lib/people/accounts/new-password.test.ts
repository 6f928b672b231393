import { TOTP } from 'otpauth'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { addAdmin, addMember, outcome, tokenOf } from '@/e2e/support/in-process-people'
import { addCaller, startRuntime } from '@/e2e/support/runtime'
import { PASSWORD } from '@/e2e/support/sign-in'
import { db } from '@/lib/system/database'
import { changePassword } from './change-password'
import { inviteTeammate } from './invite-teammate'
import { redeemLink } from './redeem-link'
import { createOperatorResetLink, createResetLink } from './reset-links'
import { beginSetUp, confirmSetUp } from './second-factor/set-up'

let opened: Awaited<ReturnType<typeof startRuntime>>
beforeAll(async () => void (opened = await startRuntime()))
afterAll(() => opened.close())

const redeem = ({ url }: { url: string }, password: string) =>
  outcome(redeemLink({ token: tokenOf(url), password, locale: 'en' }))

test('a change takes a code, since a new password starts a new count of wrong codes', async () => {
  const { signIn } = await addMember()
  const app = new TOTP({ secret: (await beginSetUp(signIn, { password: PASSWORD })).secret })
  const code = (await confirmSetUp(signIn, app.generate())).recovery_codes[0]!.replaceAll('-', '')
  const outcomes = []
  for (const given of [undefined, 'a'.repeat(24), code, code]) {
    outcomes.push(await outcome(changePassword(signIn, PASSWORD, PASSWORD, given)))
  }
  expect(outcomes).toEqual(['code_required', 'wrong_code', 'done', 'wrong_code'])
})

test("an admin's cookie makes no link that resets their own password", async () => {
  const [{ id, signIn, actor }, colleague, { partnerId }] = [await addAdmin(), await addAdmin(), await addCaller()]
  await db().membership.create({ data: { accountId: id, partnerId, role: 'viewer' } })
  expect([
    await outcome(createOperatorResetLink(signIn, id)),
    await outcome(createResetLink({ partnerId, actor }, signIn, id)),
    await outcome(createOperatorResetLink(signIn, colleague.id)),
  ]).toEqual(['forbidden', 'forbidden', 'done'])
})

test("a password is not the product's name or the person's address with little else", async () => {
  const email = 'olga.petrova@school.test'
  const invitation = await inviteTeammate(await addCaller(), null, { email })
  for (const guessed of ['Whiteboard2027!', 'whiteboard-studio', 'Вебхуки123', email, 'Olga.Petrova1']) {
    expect([guessed, await redeem(invitation, guessed)]).toEqual([guessed, 'password_too_common'])
  }
  expect(await redeem(invitation, 'a whiteboard full of foxes')).toBe('done')

  const member = await addMember()
  expect(await outcome(changePassword(member.signIn, PASSWORD, member.email))).toBe('password_too_common')
})

test('a link that a refusal leaves good costs only so many hashes', async () => {
  const invitation = await inviteTeammate(await addCaller(), null, { email: (await addMember()).email })
  vi.useFakeTimers({ toFake: ['Date'] })
  onTestFinished(() => void vi.useRealTimers())
  const outcomes = await Promise.all(Array.from({ length: 21 }, () => redeem(invitation, PASSWORD)))
  expect(outcomes.sort()).toEqual([...Array(20).fill('account_exists'), 'rate_limited'])
})
