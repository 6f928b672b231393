import { recordAudit, type Caller } from '@/lib/partners/record-audit'
import { may, partnerRoles } from '@/lib/contract/permissions'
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

/** Takes an address off the list, and withdraws the alerts that wait for it. Needs the partner's lock. */
export async function stopAlertsTo(tx: Transaction, caller: Caller, email: string) {
  const { partnerId } = caller
  await tx.mail.deleteMany({ where: { partnerId, recipient: email } })
  const listed = await tx.alertSettings.findUnique({ where: { partnerId, emails: { has: email } } })
  if (!listed) return
  const emails = listed.emails.filter((each) => each !== email)
  await tx.alertSettings.update({ where: { partnerId }, data: { emails } })
  await recordAudit(tx, caller, 'alerts.updated', emails.join(', '))
}

/** An alert tells of an endpoint, so by default it goes only to those who may see one. */
export const hearsAlerts = { role: { in: partnerRoles.filter((role) => may(role, 'webhooks.read')) } }

/** The chosen addresses, or else the teammates. A teammate is always written to in their own language. */
export async function findRecipients(tx: Transaction, partnerId: string) {
  const chosen = await tx.alertSettings.findUnique({ where: { partnerId } })
  const team = await tx.account.findMany({
    where: { memberships: { some: { partnerId, ...(!chosen?.emails.length && hearsAlerts) } } },
    select: { email: true, locale: true },
  })
  if (!chosen?.emails.length) return team
  return chosen.emails.map((email) => team.find((each) => each.email === email) ?? { email, locale: chosen.locale })
}
