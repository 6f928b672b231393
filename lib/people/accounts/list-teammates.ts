import { formatTime } from '@/lib/contract/fields'
import { requirePartner } from '@/lib/partners/find-partner'
import { db } from '@/lib/system/database'

const orderBy = { createdAt: 'asc' } as const

export const presentPerson = (person: { id: string; email: string | null; createdAt: Date; expiresAt?: Date }) => ({
  id: person.id,
  email: person.email!,
  status: person.expiresAt ? ('invited' as const) : ('active' as const),
  created_at: formatTime(person.createdAt),
  expires_at: formatTime(person.expiresAt ?? null),
})

/** With null, those to be an operator. */
export const findInvitations = (partnerId: string | null) =>
  db().oneTimeLink.findMany({ where: { partnerId, kind: 'invitation', expiresAt: { gt: new Date() } }, orderBy })

export async function listTeammates(partnerId: string) {
  await requirePartner(partnerId)
  const memberships = await db().membership.findMany({ where: { partnerId }, include: { account: true }, orderBy })
  // The account's own date would tell of its other partners.
  const members = memberships.map(({ account, role, createdAt }) => ({ ...account, role, createdAt }))
  const people = [...members, ...(await findInvitations(partnerId))]
  return { data: people.map((person) => ({ ...presentPerson(person), role: person.role! })) }
}
