import { PLATFORM_ID } from '@/lib/contract/event-types'
import { auditRow, type Actor } from '@/lib/partners/record-audit'
import type { Transaction } from '@/lib/system/database'
import type { Account, Prisma } from '@/lib/system/generated/client'

/**
 * Ends the open links that an account has made, or those of them that fit `where`. Each invitation among them is
 * logged for its partner, by default as the maker's own act.
 */
export async function withdrawLinks(
  tx: Transaction,
  maker: Pick<Account, 'id' | 'email'>,
  { actor, where }: { actor?: Actor; where?: Prisma.OneTimeLinkWhereInput } = {},
) {
  const links = await tx.oneTimeLink.findMany({ where: { ...where, makerId: maker.id, expiresAt: { gt: new Date() } } })
  await tx.oneTimeLink.deleteMany({ where: { id: { in: links.map(({ id }) => id) } } })
  const invitations = links.filter(({ kind }) => kind === 'invitation')
  await tx.auditEntry.createMany({
    data: invitations.map(({ partnerId, email, proves }) => {
      // Only an admin's link proves an address.
      const self = { kind: proves ? 'operator' : 'member', name: maker.email } as const
      return auditRow({ partnerId: partnerId ?? PLATFORM_ID, actor: actor ?? self }, 'invitation.cancelled', email!)
    }),
  })
}
