import { publicIdOf } from '@/lib/partners/public-id'
import { db } from '@/lib/system/database'
import { placeOf, type SignIn } from './find-sign-in'

/** Who is signed in, and as what, for a page that shows the partner `publicId`. */
export async function describeAccount(signIn: SignIn, publicId?: string) {
  const { email, operatorRole, memberships, partnerId } = signIn
  const place = placeOf(signIn, publicId)
  const ids = [...memberships, ...(place ? [place] : [])].map((each) => each.partnerId)
  const partners = await db().partner.findMany({ where: { id: { in: ids } }, select: { id: true, name: true } })
  const present = <Role>({ partnerId: id, role }: { partnerId: string; role: Role }) => ({
    id: publicIdOf(id),
    name: partners.find((partner) => partner.id === id)?.name ?? '',
    role,
  })
  return {
    email,
    operator_role: operatorRole,
    partner: place && present(place),
    opened_partner_id: partnerId && publicIdOf(partnerId),
    partners: memberships.map(present),
  }
}
