import ms from 'ms'
import { db, type Transaction } from '@/lib/system/database'
import type { Mail } from '@/lib/system/generated/client'
import { runtime } from '@/lib/system/runtime'
import { isRefusedForGood, sendMail, type Letter } from './send-mail'

const LEASE_MS = ms('5m')
const FIRST_WAIT_MS = ms('5s')
const LONGEST_WAIT_MS = ms('10m')
/** About a week of tries. */
const MOST_FAILURES = 1000
const MAILS_IN_A_RUN = 100

type Leased = Omit<Mail, 'partnerId' | 'accountId' | 'dueAt'>
type NewMail = Letter & Pick<Mail, 'partnerId' | 'recipient'>

const leaseEnd = (now: Date) => new Date(now.getTime() + LEASE_MS)

export const queueAlerts = (tx: Transaction, mails: NewMail[], now: Date) =>
  tx.mail.createMany({ data: mails.map((mail) => ({ ...mail, dueAt: now })) })

/** A notice about an account belongs to no partner, and is erased with the account. */
export const queueNotice = (tx: Transaction, mail: Letter & { accountId: string; recipient: string }) =>
  tx.mail.create({ data: { ...mail, dueAt: new Date() } })

/** Somebody is waiting for it, so it is stored under the caller's lease: pass it to `sendLeased` after the commit. */
export const queueLinkMail = (tx: Transaction, linkId: string, mail: NewMail) =>
  tx.mail.create({ data: { ...mail, linkId, text: runtime().cipher.encrypt(mail.text), dueAt: leaseEnd(new Date()) } })

/** Links go first. Of a recipient's alerts only the oldest can be leased, so "working again" never overtakes "failing". */
async function leaseMail(now: Date) {
  const [mail] = await db().$queryRaw<Leased[]>`
    UPDATE mails SET due_at = ${leaseEnd(now)} WHERE id = (
      SELECT id FROM mails mail WHERE due_at <= ${now} AND CASE
        WHEN link_id IS NOT NULL THEN (SELECT expires_at FROM one_time_links WHERE id = link_id) > ${now}
        ELSE NOT EXISTS (SELECT FROM mails
          WHERE partner_id = mail.partner_id AND recipient = mail.recipient AND id < mail.id AND link_id IS NULL) END
      ORDER BY link_id IS NULL, due_at, id LIMIT 1 FOR UPDATE SKIP LOCKED)
    RETURNING id, link_id AS "linkId", recipient, subject, text, failures`
  return mail
}

/** `address_deferred` is about one recipient. After `server_failed`, the next mail would fail too. */
type Outcome = 'sent' | 'dropped' | 'address_deferred' | 'server_failed'

async function putOff({ id, failures }: Leased, now: Date, error: unknown): Promise<Outcome> {
  const givesUp = failures >= MOST_FAILURES || isRefusedForGood(error)
  runtime().log.warn({ err: error, failures }, givesUp ? 'a mail was dropped' : 'a mail will be sent later')
  if (givesUp) {
    await db().mail.deleteMany({ where: { id } })
    return 'dropped'
  }
  const dueAt = new Date(now.getTime() + Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS))
  await db().mail.updateMany({ where: { id }, data: { dueAt, failures: failures + 1 } })
  return (error as NodeJS.ErrnoException).code === 'EENVELOPE' ? 'address_deferred' : 'server_failed'
}

/** A mail leaves the queue only once the mail server has taken it, or refused it for good. */
export async function sendLeased(mail: Leased, clock = () => new Date()): Promise<Outcome> {
  const { id, linkId, recipient, subject, text } = mail
  try {
    await sendMail(recipient, { subject, text: linkId ? runtime().cipher.decrypt(text) : text })
  } catch (error) {
    return putOff(mail, clock(), error)
  }
  await db().mail.deleteMany({ where: { id } })
  return 'sent'
}

export async function sendDueMails(signal: AbortSignal, clock = () => new Date()) {
  for (let count = 0; count < MAILS_IN_A_RUN && !signal.aborted; count++) {
    const mail = await leaseMail(clock())
    if (!mail || (await sendLeased(mail, clock)) === 'server_failed') return
  }
}
