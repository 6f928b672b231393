import ms from 'ms'
import { db } from '@/lib/system/database'
import type { AlertMail } from '@/lib/system/generated/client'
import { isRefusedForGood, sendMail } from '@/lib/people/mail/send-mail'
import { runtime } from '@/lib/system/runtime'

const LEASE_MS = ms('5m')
const FIRST_WAIT_MS = ms('5s')
const LONGEST_WAIT_MS = ms('10m')
/** About a week of tries. */
const MOST_FAILURES = 1000
const MAILS_IN_A_RUN = 100

type Claimed = Pick<AlertMail, 'id' | 'recipient' | 'subject' | 'text' | 'failures'>

/** Only a recipient's oldest mail can be claimed, so "working again" never overtakes "failing". */
async function claimMail(now: Date) {
  const [mail] = await db().$queryRaw<Claimed[]>`
    UPDATE alert_mails SET due_at = ${new Date(now.getTime() + LEASE_MS)} WHERE id = (
      SELECT id FROM alert_mails mail WHERE due_at <= ${now} AND NOT EXISTS (
        SELECT FROM alert_mails WHERE partner_id = mail.partner_id AND recipient = mail.recipient AND id < mail.id)
      ORDER BY due_at, id LIMIT 1 FOR UPDATE SKIP LOCKED)
    RETURNING id, recipient, subject, text, failures`
  return mail
}

async function putOff({ id, failures }: Claimed, now: Date, error: unknown) {
  const givesUp = failures >= MOST_FAILURES || isRefusedForGood(error)
  runtime().log.warn({ err: error, failures }, givesUp ? 'an alert was dropped' : 'an alert will be mailed later')
  if (givesUp) return db().alertMail.deleteMany({ where: { id } })
  const dueAt = new Date(now.getTime() + Math.min(FIRST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS))
  return db().alertMail.updateMany({ where: { id }, data: { dueAt, failures: failures + 1 } })
}

/** A mail leaves the table only once the mail server has taken it, or refused it for good. */
export async function sendAlertMails(clock: () => Date, signal: AbortSignal) {
  for (let count = 0; count < MAILS_IN_A_RUN && !signal.aborted; count++) {
    const mail = await claimMail(clock())
    if (!mail) return
    try {
      await sendMail(mail.recipient, mail)
    } catch (error) {
      await putOff(mail, clock(), error)
      // One address may be refused while the rest are fine. Any other failure would only repeat.
      if ((error as NodeJS.ErrnoException).code === 'EENVELOPE' || isRefusedForGood(error)) continue
      return
    }
    await db().alertMail.deleteMany({ where: { id: mail.id } })
  }
}
