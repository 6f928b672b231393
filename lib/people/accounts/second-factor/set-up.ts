import ms from 'ms'
import { Problem } from '@/lib/contract/problem'
import { db, transaction } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { announce } from '../announce'
import { holdPassword } from '../check-password'
import type { SignIn } from '../find-sign-in'
import { reauthenticated, type Credentials } from '../reauthenticate'
import { tryCode } from './check-code'
import { newRecoveryCodes } from './recovery-codes'
import { newTotpSecret, totpUri } from './totp'

const SET_UP_MS = ms('15m')

const setUpExpired = () =>
  new Problem('set_up_expired', 'No second factor is being set up in this browser. Start again.')

/** The secret waits in this sign-in's row. Until it is confirmed, the account stays as it was. */
export const beginSetUp = (signIn: SignIn, credentials: Credentials) =>
  reauthenticated(signIn, credentials, async (tx, { email }) => {
    const secret = newTotpSecret()
    await tx.signIn.updateMany({
      where: { id: signIn.id },
      data: { pendingSecret: runtime().cipher.encrypt(secret), pendingUntil: new Date(Date.now() + SET_UP_MS) },
    })
    return { secret, uri: totpUri(secret, email) }
  })

/** Ends the person's other sign-ins, none of which has shown this factor. */
export async function confirmSetUp({ id }: SignIn, code: string) {
  const pending = await db().signIn.findUnique({
    where: { id, pendingUntil: { gt: new Date() } },
    include: { account: true },
  })
  if (!pending?.account || !pending.pendingSecret) throw setUpExpired()
  const { account, pendingSecret: secret } = pending
  const { step } = (await tryCode(account, { secret }, code, 'signed in')) as { step: number }
  const { shown, hashes } = newRecoveryCodes()
  const accountId = account.id
  await transaction(async (tx) => {
    await holdPassword(tx, account)
    const data = { pendingSecret: null, pendingUntil: null }
    if (!(await tx.signIn.updateMany({ where: { id, pendingSecret: secret }, data })).count) throw setUpExpired()
    const { count: replaced } = await tx.secondFactor.deleteMany({ where: { accountId } })
    await tx.secondFactor.create({ data: { accountId, secret, lastStep: step, recoveryHashes: hashes } })
    await tx.signIn.deleteMany({ where: { accountId, id: { not: id } } })
    await announce(tx, account, replaced ? 'second_factor.replaced' : 'second_factor.added')
  })
  return { recovery_codes: shown }
}
