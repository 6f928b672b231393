import { Problem } from '@/lib/contract/problem'
import { db, type Transaction } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { hashToken } from '@/lib/system/tokens'
import { readOperatorToken } from './operator-link'

/** Names the moment up to which every operator's link is spent. */
export const OPERATOR_LINKS_SPENT = 'operator_links_spent_until'

export const linkInvalid = () => new Problem('link_invalid', 'token: this link has expired or was already used.')

/** The oldest admin. There is none only until the service has been set up. */
export const findOperator = (tx: Transaction) =>
  tx.account.findFirst({ where: { operatorRole: 'admin' }, orderBy: { createdAt: 'asc' } })

/** Its `proves` is about this token. */
export async function findStoredLink(tx: Transaction, token: string) {
  const hash = hashToken(token)
  const link = await tx.oneTimeLink.findFirst({
    where: { OR: [{ hash }, { mailedHash: hash }], expiresAt: { gt: new Date() } },
    include: { partner: true },
  })
  if (!link) throw linkInvalid()
  return { ...link, proves: link.proves || link.mailedHash === hash }
}

export type StoredLink = Awaited<ReturnType<typeof findStoredLink>>

/** Throws unless the token is good. It changes nothing. */
export async function findLink(tx: Transaction, token: string) {
  const read = readOperatorToken(runtime().settings.secretKey, token)
  if (!read) return findStoredLink(tx, token)
  const { issuedAt, purpose } = read
  if (purpose === 'set-up' && (await findOperator(tx))) throw linkInvalid()
  const spent = await tx.systemValue.findUnique({ where: { name: OPERATOR_LINKS_SPENT } })
  if (spent && issuedAt <= Number(spent.value)) throw linkInvalid()
  return { kind: 'operator', issuedAt } as const
}

export async function spendLink(tx: Transaction, { id }: StoredLink) {
  const { count } = await tx.oneTimeLink.deleteMany({ where: { id } })
  if (!count) throw linkInvalid()
}

/** Only the address's owner is told whether it has an account, and not whoever invited it. */
async function accountBehind({ kind, proves, email }: StoredLink) {
  if (kind !== 'invitation' || !proves) return null
  const account = await db().account.findUnique({ where: { email: email! } })
  return !account ? ('none' as const) : account.proved ? ('proved' as const) : ('unproved' as const)
}

export async function inspectLink(token: string) {
  const link = await findLink(db(), token)
  if (link.kind === 'operator') {
    const email = (await findOperator(db()))?.email ?? null
    return { kind: link.kind, partner_name: null, email, language: null, role: null, account: null }
  }
  return {
    kind: link.kind,
    partner_name: link.partner?.name ?? null,
    email: link.email,
    language: link.locale as 'en' | 'ru' | null,
    role: link.role ?? link.operatorRole,
    account: await accountBehind(link),
  }
}
