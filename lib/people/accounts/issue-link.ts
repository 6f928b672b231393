import ms from 'ms'
import type { Link } from '@/lib/contract/accounts'
import { PLATFORM_ID } from '@/lib/contract/event-types'
import { formatTime } from '@/lib/contract/fields'
import type { KeyRole } from '@/lib/contract/permissions'
import { Problem } from '@/lib/contract/problem'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { recordAboutPartners } from '@/lib/partners/operator-audit'
import type { Caller } from '@/lib/partners/record-audit'
import { queueLinkMail, sendLeased } from '@/lib/people/mail/mail-queue'
import { mailEnabled, type Letter } from '@/lib/people/mail/send-mail'
import type { Transaction } from '@/lib/system/database'
import type { Mail, OneTimeLink } from '@/lib/system/generated/client'
import { runtime } from '@/lib/system/runtime'
import { hashToken, randomId, randomToken } from '@/lib/system/tokens'
import type { SignIn } from './find-sign-in'
import { confirmPermission } from './permissions'

const lifetimes = { portal: ms('1h'), invitation: ms('7d'), reset: ms('2h') }

/** A browser never sends what follows `#`, so the token reaches no access log. */
export const linkUrl = (publicUrl: string, token: string) => `${publicUrl}/link#${token}`

type NewLink = Pick<OneTimeLink, 'kind' | 'partnerId'> &
  Partial<Pick<OneTimeLink, 'accountId' | 'email' | 'locale' | 'role' | 'operatorRole' | 'name' | 'mailedHash'>>

const newToken = () => randomToken(40)

/** `maker` is null for a key. What an admin makes proves an address, since an admin answers for who gets it. */
export async function issueLink(
  tx: Transaction,
  maker: SignIn | null,
  link: NewLink,
  id = randomId('lnk'),
): Promise<Link> {
  // The console shows no team of the platform's, so nobody could see or remove whoever such a link let in.
  if (link.partnerId === PLATFORM_ID)
    throw new Problem('forbidden', '@platform has no team. The operator opens its pages.')
  const token = newToken()
  const expiresAt = new Date(Date.now() + lifetimes[link.kind])
  const made = { makerId: maker?.accountId, proves: maker?.operatorRole === 'admin' }
  await tx.oneTimeLink.create({ data: { ...link, ...made, id, hash: hashToken(token), expiresAt } })
  return { url: linkUrl(runtime().settings.publicUrl, token), expires_at: formatTime(expiresAt) }
}

/**
 * Also queues a mail, if there is a mail server. The caller makes the first try, after the commit.
 * The mail has a token of its own, which nobody is shown. Using either token uses up both.
 */
export async function issueLinkByMail(
  tx: Transaction,
  maker: SignIn | null,
  given: NewLink & { email: string },
  write: (link: Link) => Letter,
) {
  const id = randomId('lnk')
  const mailedToken = newToken()
  // English is what a page falls back on, and a browser that asks for another language knows its reader better.
  const locale = given.locale === 'en' ? undefined : given.locale
  const link = await issueLink(tx, maker, { ...given, locale, mailedHash: hashToken(mailedToken) }, id)
  if (!mailEnabled()) return { link, mail: null }
  const letter = write({ ...link, url: linkUrl(runtime().settings.publicUrl, mailedToken) })
  return { link, mail: await queueLinkMail(tx, id, { partnerId: given.partnerId, recipient: given.email, ...letter }) }
}

/** Makes the first try at a committed link's mail, so that whoever asked for it hears what came of it. */
export async function tryLinkMail(mail: Mail | null) {
  const outcome = mail ? await sendLeased(mail) : 'dropped'
  return { mailed: outcome === 'sent', mail_queued: outcome !== 'sent' && outcome !== 'dropped' }
}

export const createPortalLink = (
  { partnerId, actor }: Caller,
  maker: SignIn | null,
  { role, name }: { role: KeyRole; name?: string | null },
) =>
  withPartnerLock(partnerId, async (tx) => {
    await confirmPermission(maker, 'platform.manage')
    await recordAboutPartners(tx, actor, 'portal_link.made', [partnerId])
    return issueLink(tx, maker, { kind: 'portal', partnerId, role, name })
  })
