import ms from 'ms'
import { PLATFORM_ID } from '@/lib/contract/event-types'
import { formatTime } from '@/lib/contract/fields'
import { Problem } from '@/lib/contract/problem'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import type { Transaction } from '@/lib/system/database'
import type { LinkKind } from '@/lib/system/generated/client'
import { runtime } from '@/lib/system/runtime'
import { hashToken, randomId, randomToken } from '@/lib/system/tokens'

const lifetimes = { portal: ms('1h'), invitation: ms('7d'), reset: ms('2h') }

/** A browser never sends what follows `#`, so the token reaches no access log. */
export const linkUrl = (publicUrl: string, token: string) => `${publicUrl}/link#${token}`

interface NewLink {
  kind: LinkKind
  partnerId: string | null
  accountId?: string | null
  email?: string
}

export async function issueLink(tx: Transaction, link: NewLink) {
  // The console shows no team of the platform's, so nobody could see or remove whoever such a link let in.
  if (link.partnerId === PLATFORM_ID)
    throw new Problem('forbidden', '@platform has no team. The operator opens its pages.')
  const token = randomToken(40)
  const expiresAt = new Date(Date.now() + lifetimes[link.kind])
  const id = randomId('lnk')
  await tx.oneTimeLink.create({ data: { ...link, id, hash: hashToken(token), expiresAt } })
  return { url: linkUrl(runtime().settings.publicUrl, token), expires_at: formatTime(expiresAt) }
}

export const createPortalLink = (partnerId: string) =>
  withPartnerLock(partnerId, (tx) => issueLink(tx, { kind: 'portal', partnerId }))
