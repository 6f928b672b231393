import Bowser from 'bowser'
import { formatTime } from '@/lib/contract/fields'
import { limits } from '@/lib/contract/limits'
import { notFound } from '@/lib/contract/problem'
import { db, transaction } from '@/lib/system/database'
import { recordForAccount } from './account-audit'
import { checkPassword, holdPassword } from './check-password'
import type { SignIn } from './find-sign-in'
import { requireAccount } from './permissions'
import { stillGood } from './sign-ins'

function describeBrowser(userAgent: string) {
  const known = userAgent ? Bowser.parse(userAgent) : undefined
  return { browser: known?.browser.name || null, os: known?.os.name || null }
}

export async function listSignIns(signIn: SignIn) {
  const rows = await db().signIn.findMany({
    where: { accountId: requireAccount(signIn).accountId, ...stillGood() },
    orderBy: { createdAt: 'desc' },
    take: limits.listItems,
  })
  const data = rows.map(({ id, userAgent, createdAt, lastUsedAt }) => ({
    id,
    current: id === signIn.id,
    ...describeBrowser(userAgent),
    created_at: formatTime(createdAt),
    last_used_at: formatTime(lastUsedAt),
  }))
  return { data }
}

/** One, or all but this one. It takes the password, or a stolen cookie could keep the owner out. */
export async function endSignIns(signIn: SignIn, { id, password }: { id?: string; password: string }) {
  const account = await checkPassword(requireAccount(signIn).email, password, signIn.id)
  await transaction(async (tx) => {
    await holdPassword(tx, account)
    const { count } = await tx.signIn.deleteMany({ where: { accountId: account.id, id: id ?? { not: signIn.id } } })
    if (count) await recordForAccount(tx, account, 'sign_ins.ended')
    else if (id) throw notFound('sign-in', id)
  })
}
