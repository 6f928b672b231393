import type { Transaction } from '@/lib/system/database'
import type { Prisma } from '@/lib/system/generated/client'
import { hashToken, randomToken } from '@/lib/system/tokens'
import { recordAboutPartners } from './operator-audit'
import type { Actor } from './record-audit'

/**
 * The one way to make partners. Each `id` is the platform's. Returns the rows made, and skips an id that is in use.
 * No key is used twice, so not even a call that was under way during an erasure can reach the id's next owner.
 */
export async function insertPartners(tx: Transaction, actor: Actor, partners: Prisma.PartnerCreateManyInput[]) {
  const retired = await tx.retiredPartnerId.findMany({
    where: { hash: { in: partners.map(({ id }) => hashToken(id)) } },
  })
  const hashes = new Set(retired.map(({ hash }) => hash))
  const keyFor = (id: string) => (hashes.has(hashToken(id)) ? `${id}~${randomToken(10)}` : id)
  const made = await tx.partner.createManyAndReturn({
    data: partners.map((partner) => ({ ...partner, id: keyFor(partner.id) })),
    skipDuplicates: true,
  })
  const ids = made.map(({ id }) => id)
  await recordAboutPartners(tx, actor, 'partner.created', ids)
  return made
}

/** Only a hash is kept, since the id may name the school. */
export const retirePartnerId = (tx: Transaction, publicId: string) =>
  tx.retiredPartnerId.createMany({ data: { hash: hashToken(publicId) }, skipDuplicates: true })
