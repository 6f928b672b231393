import { Problem } from '@/lib/contract/problem'
import { db, type Transaction } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { hashToken } from '@/lib/system/tokens'
import { readOperatorToken } from './operator-link'

/** Names the moment up to which every operator's link is spent. */
export const OPERATOR_LINKS_SPENT = 'operator_links_spent_until'

export const linkInvalid = () => new Problem('link_invalid', 'token: this link has expired or was already used.')

export const findOperator = (tx: Transaction) => tx.account.findFirst({ where: { partnerId: null } })

/** Throws unless the token is good. It changes nothing. */
export async function findLink(tx: Transaction, token: string) {
  const issuedAt = readOperatorToken(runtime().settings.secretKey, token)
  if (issuedAt) {
    const spent = await tx.systemValue.findUnique({ where: { name: OPERATOR_LINKS_SPENT } })
    if (spent && issuedAt <= Number(spent.value)) throw linkInvalid()
    return {
      kind: 'operator',
      issuedAt,
      email: (await findOperator(tx))?.email ?? null,
      partner: null,
      locale: null,
    } as const
  }
  const link = await tx.oneTimeLink.findUnique({
    where: { hash: hashToken(token), expiresAt: { gt: new Date() } },
    include: { partner: true },
  })
  if (!link) throw linkInvalid()
  return link
}

export async function inspectLink(token: string) {
  const { kind, partner, email, locale } = await findLink(db(), token)
  return { kind, partner_name: partner?.name ?? null, email, language: locale as 'en' | 'ru' | null }
}
