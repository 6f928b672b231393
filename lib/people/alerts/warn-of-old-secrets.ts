import { lockPartners } from '@/lib/partners/lock-partners'
import { queueAlerts } from '@/lib/people/mail/mail-queue'
import { db, transaction } from '@/lib/system/database'
import { runtime } from '@/lib/system/runtime'
import { findRecipients } from './alert-settings'
import { partnerByMail } from './audiences'
import { writeOldSecretWarning } from './write-alert'

// A paused endpoint is warned too, since it would fail on resuming. A sandbox loses no real event.
const dueAt = (now: Date) => ({
  deletedAt: null,
  sandbox: false,
  usesOldSecret: true,
  overlapWarningAt: { lte: now },
  previousSecretExpiresAt: { gt: now },
})

/** Looks again under the partner's lock, and queues the mails in the commit that marks them as sent. */
const warn = (partnerId: string, id: string, now: Date) =>
  transaction(async (tx) => {
    await lockPartners(tx, [partnerId])
    const endpoint = await tx.endpoint.findUnique({ where: { id, ...dueAt(now) }, include: { partner: true } })
    if (!endpoint) return
    await tx.endpoint.update({ where: { id }, data: { overlapWarningAt: null } })
    const facts = { endpoint, partnerName: endpoint.partner.name, publicUrl: runtime().settings.publicUrl }
    const mails = (await findRecipients(tx, partnerId)).map(({ email, locale }) => ({
      partnerId,
      recipient: email,
      ...writeOldSecretWarning(locale, facts, endpoint.previousSecretExpiresAt!),
    }))
    await queueAlerts(tx, mails, now)
  })

/** Mails each partner whose receiver still needs a secret that is about to end. */
export async function warnOfOldSecrets(now: Date, signal: AbortSignal) {
  const where = { ...dueAt(now), ...partnerByMail.hearsOf }
  for (const { id, partnerId } of await db().endpoint.findMany({ where, select: { id: true, partnerId: true } })) {
    if (signal.aborted) return
    await warn(partnerId, id, now)
  }
}
