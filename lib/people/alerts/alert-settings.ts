import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { withPartnerLock } from '@/lib/partners/lock-partners'
import { db, type Transaction } from '@/lib/system/database'
import { mailEnabled } from '@/lib/people/mail/send-mail'

export async function getAlertSettings(partnerId: string) {
  const row = await db().alertSettings.findUnique({ where: { partnerId } })
  return { emails: row?.emails ?? [], language: (row?.locale ?? 'en') as 'en' | 'ru', mail_enabled: mailEnabled() }
}

/** A field that is left out stays. */
export async function putAlertSettings(caller: Caller, given: { emails?: string[]; language?: string }) {
  const { partnerId } = caller
  const emails = given.emails && [...new Set(given.emails)]
  await withPartnerLock(partnerId, async (tx) => {
    const saved = await tx.alertSettings.upsert({
      where: { partnerId },
      create: { partnerId, emails: emails ?? [], locale: given.language ?? 'en' },
      update: { emails, locale: given.language },
    })
    await recordAudit(tx, caller, 'alerts.updated', saved.emails.join(', '))
  })
  return getAlertSettings(partnerId)
}

/** The chosen addresses, or else each teammate in their own language. */
export async function findRecipients(tx: Transaction, partnerId: string) {
  const chosen = await tx.alertSettings.findUnique({ where: { partnerId } })
  if (chosen?.emails.length) return chosen.emails.map((email) => ({ email, locale: chosen.locale }))
  return tx.account.findMany({ where: { partnerId }, select: { email: true, locale: true } })
}
