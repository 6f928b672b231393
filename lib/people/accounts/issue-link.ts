import ms from 'ms'
import type { Link } from '@/lib/contract/accounts'
import { PLATFORM_ID } from '@/lib/contract/event-types'
import { formatTime } from '@/lib/contract/fields'
import { Problem } from '@/lib/contract/problem'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { recordAboutPartners } from '@/lib/partners/operator-audit'
import type { Caller } from '@/lib/partners/record-audit'
import { queueLinkMail } from '@/lib/people/mail/mail-queue'
import { mailEnabled, type Letter } from '@/lib/people/mail/send-mail'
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
  locale?: string
}

export async function issueLink(tx: Transaction, link: NewLink, id = randomId('lnk')): Promise<Link> {
  // The console shows no team of the platform's, so nobody could see or remove whoever such a link let in.
  if (link.partnerId === PLATFORM_ID)
    throw new Problem('forbidden', '@platform has no team. The operator opens its pages.')
  const token = randomToken(40)
  const expiresAt = new Date(Date.now() + lifetimes[link.kind])
  await tx.oneTimeLink.create({ data: { ...link, id, hash: hashToken(token), expiresAt } })
  return { url: linkUrl(runtime().settings.publicUrl, token), expires_at: formatTime(expiresAt) }
}

/** Also queues the link's mail, if there is a mail server. The caller makes the first try, after the commit. */
export async function issueLinkByMail(
  tx: Transaction,
  given: NewLink & { email: string },
  write: (link: Link) => Letter,
) {
  const id = randomId('lnk')
  // English is what a page falls back on, and a browser that asks for another language knows its reader better.
  const link = await issueLink(tx, { ...given, locale: given.locale === 'en' ? undefined : given.locale }, id)
  const address = { partnerId: given.partnerId, recipient: given.email }
  return { link, mail: mailEnabled() ? await queueLinkMail(tx, id, { ...address, ...write(link) }) : null }
}

export const createPortalLink = ({ partnerId, actor }: Caller) =>
  withPartnerLock(partnerId, async (tx) => {
    await recordAboutPartners(tx, actor, 'portal_link.made', [partnerId])
    return issueLink(tx, { kind: 'portal', partnerId })
  })
