import { may, partnerRoles } from '@/lib/contract/permissions'
import { listedApiKey, revokeApiKeys } from '@/lib/partners/api-keys'
import { lockPartners } from '@/lib/partners/lock-partners'
import { listedPlatformKey, revokePlatformKeys } from '@/lib/partners/platform-keys'
import { publicIdOf } from '@/lib/partners/public-id'
import type { Actor } from '@/lib/partners/record-audit'
import { db, type Transaction } from '@/lib/system/database'

const orderBy = { createdAt: 'asc' } as const
const keyMakers = partnerRoles.filter((role) => may(role, 'keys.manage'))

/** Partners' keys that they made as an admin. In a team where they may make keys anyway, these are that team's affair. */
const madeForPartners = (makerId: string) => ({
  makerId,
  makerKind: { not: 'member' },
  partner: { memberships: { none: { accountId: makerId, role: { in: keyMakers } } } },
})

export async function listOperatorKeys(makerId: string) {
  const platformKeys = await db().platformKey.findMany({ where: { makerId }, orderBy })
  const include = { partner: { select: { name: true } } }
  const apiKeys = await db().apiKey.findMany({ where: madeForPartners(makerId), include, orderBy })
  return [
    ...platformKeys.map(listedPlatformKey),
    ...apiKeys.map((key) => ({
      ...listedApiKey(key),
      partner: { id: publicIdOf(key.partnerId), name: key.partner.name },
    })),
  ]
}

/** Needs the platform's lock, but no account's yet, and `outwaitShortCaches` after the commit. */
export async function revokeOperatorKeys(tx: Transaction, actor: Actor, makerId: string) {
  await revokePlatformKeys(tx, actor, { makerId })
  const where = madeForPartners(makerId)
  const partnerIds = (await tx.apiKey.findMany({ where })).map(({ partnerId }) => partnerId)
  for (const partnerId of await lockPartners(tx, partnerIds)) await revokeApiKeys(tx, { partnerId, actor }, where)
}
