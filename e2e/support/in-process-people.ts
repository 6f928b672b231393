import { randomUUID } from 'node:crypto'
import { encode } from 'next-auth/jwt'
import { isProblem } from '@/lib/contract/problem'
import type { Actor } from '@/lib/partners/record-audit'
import { findSignInById } from '@/lib/people/accounts/find-sign-in'
import { hash } from '@/lib/people/accounts/password-hash'
import { cookieNamed, cookieSecret } from '@/lib/people/accounts/session-cookie'
import { startSignIn } from '@/lib/people/accounts/sign-ins'
import { createAccount } from '@/lib/people/accounts/store-account'
import { db } from '@/lib/system/database'
import { addCaller } from './runtime'
import { PASSWORD } from './sign-in'

// For tests on `startRuntime`: people who are signed in, and whose password is `PASSWORD`.

async function addPerson(kind: Actor['kind'], giveRole: (id: string) => Promise<unknown>) {
  const email = `${randomUUID()}@school.test`
  const { id } = await createAccount(db(), { email, passwordHash: await hash(PASSWORD), locale: 'en', proved: true })
  await giveRole(id)
  const signIn = (await findSignInById(await startSignIn(db(), { accountId: id })))!
  const cookie = `${cookieNamed('session').name}=${await encode({ token: { sub: signIn.id }, secret: cookieSecret() })}`
  return { id, email, signIn, cookie, actor: { kind, name: email } }
}

export type Person = Awaited<ReturnType<typeof addPerson>>

/** An owner of this partner, or of a new one. */
export async function addMember(ofPartner?: string) {
  const partnerId = ofPartner ?? (await addCaller()).partnerId
  const join = (accountId: string) => db().membership.create({ data: { accountId, partnerId, role: 'owner' } })
  return { ...(await addPerson('member', join)), partnerId }
}

export const addAdmin = () =>
  addPerson('operator', (id) => db().account.update({ where: { id }, data: { operatorRole: 'admin' } }))

export const tokenOf = (url: string) => new URL(url).hash.slice(1)

/** "done", or the refusal's code. */
export const outcome = (call: Promise<unknown>) =>
  call.then(
    () => 'done',
    (error: unknown) => (isProblem(error) ? error.code : Promise.reject(error)),
  )
