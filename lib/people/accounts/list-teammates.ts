import { formatTime } from '@/lib/contract/fields'
import { may, type Role } from '@/lib/contract/permissions'
import { listedApiKey } from '@/lib/partners/api-keys'
import { requirePartner } from '@/lib/partners/find-partner'
import { db } from '@/lib/system/database'

const orderBy = { createdAt: 'asc' } as const

export const secondFactor = { select: { accountId: true } } as const

interface Person {
  id: string
  email: string | null
  createdAt: Date
  expiresAt?: Date
  secondFactor?: object | null
}

export const presentPerson = (person: Person) => ({
  id: person.id,
  email: person.email!,
  status: person.expiresAt ? ('invited' as const) : ('active' as const),
  created_at: formatTime(person.createdAt),
  expires_at: formatTime(person.expiresAt ?? null),
  second_factor: Boolean(person.secondFactor),
})

/** With null, those to be an operator. */
export const findInvitations = (partnerId: string | null) =>
  db().oneTimeLink.findMany({ where: { partnerId, kind: 'invitation', expiresAt: { gt: new Date() } }, orderBy })

export async function listTeammates(partnerId: string, reader: Role) {
  await requirePartner(partnerId)
  const account = { include: { secondFactor, apiKeys: { where: { partnerId }, orderBy } } }
  const memberships = await db().membership.findMany({ where: { partnerId }, include: { account }, orderBy })
  // The account's own date would tell of its other partners.
  const members = memberships.map(({ account, role, createdAt }) => ({ ...account, role, createdAt }))
  const people = [...members, ...(await findInvitations(partnerId))]
  const keysOf = (person: (typeof people)[number]) =>
    'apiKeys' in person && may(reader, 'keys.manage') ? person.apiKeys.map(listedApiKey) : []
  return { data: people.map((person) => ({ ...presentPerson(person), role: person.role!, keys: keysOf(person) })) }
}
