import type { Teammate } from '@/lib/contract/accounts'
import { formatTime } from '@/lib/contract/fields'
import { db } from '@/lib/system/database'
import { requirePartner } from '@/lib/partners/find-partner'

export async function listTeammates(partnerId: string) {
  await requirePartner(partnerId)
  const orderBy = { createdAt: 'asc' } as const
  const accounts = await db().account.findMany({ where: { partnerId }, orderBy })
  const invitations = await db().oneTimeLink.findMany({
    where: { partnerId, kind: 'invitation', expiresAt: { gt: new Date() } },
    orderBy,
  })
  const data = [...accounts.map((account) => ({ ...account, expiresAt: null })), ...invitations].map(
    ({ id, email, createdAt, expiresAt }): Teammate => ({
      id,
      email: email!,
      status: expiresAt ? 'invited' : 'active',
      created_at: formatTime(createdAt),
      expires_at: formatTime(expiresAt),
    }),
  )
  return { data }
}
