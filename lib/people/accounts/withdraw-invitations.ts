import { auditRow, type Actor } from '@/lib/partners/record-audit'
import type { Transaction } from '@/lib/system/database'

/** Ends the open invitations that an account has made, and says so in the log of each one's partner. */
export async function withdrawInvitations(tx: Transaction, actor: Actor, accountId: string) {
  const withdrawn = await tx.$queryRaw<{ partnerId: string; email: string }[]>`
    DELETE FROM one_time_links WHERE account_id = ${accountId} AND kind = 'invitation' AND expires_at > ${new Date()}
    RETURNING partner_id AS "partnerId", email`
  await tx.auditEntry.createMany({
    data: withdrawn.map(({ partnerId, email }) => auditRow({ partnerId, actor }, 'invitation.cancelled', email)),
  })
}
