import { parseCookie } from 'cookie'
import { decode } from 'next-auth/jwt'
import type { OperatorRole, PartnerRole } from '@/lib/contract/permissions'
import { publicIdOf } from '@/lib/partners/public-id'
import type { Actor } from '@/lib/partners/record-audit'
import { db } from '@/lib/system/database'
import { noteUse } from '@/lib/system/note-use'
import { isRequiredOf } from './second-factor/policy'
import { cookieNamed, cookieSecret } from './session-cookie'
import { stillGood } from './sign-ins'

/** A signed-in browser, with its roles as they are at this moment. */
export interface SignIn {
  id: string
  /** `link` is a sign-in made by a portal link, which has no account. */
  kind: 'member' | 'link' | 'operator'
  accountId: string | null
  email: string | null
  linkName: string | null
  operatorRole: OperatorRole | null
  /** Oldest first. */
  memberships: { partnerId: string; role: PartnerRole }[]
  /** The partner whose portal this sign-in has open. Only an operator may have none. */
  partnerId: string | null
  /** Its role in that partner. */
  role: PartnerRole | OperatorRole | null
  /** An operator who must add a second factor, and holds no role at all until then. */
  lacksSecondFactor?: boolean
}

/** An admin is one everywhere. Support is a teammate in a partner that it belongs to. */
export function roleIn(person: Pick<SignIn, 'operatorRole' | 'memberships'>, partnerId: string) {
  if (person.operatorRole === 'admin') return person.operatorRole
  return person.memberships.find((each) => each.partnerId === partnerId)?.role ?? person.operatorRole
}

export async function findSignInById(id: string): Promise<SignIn | null> {
  const memberships = { select: { partnerId: true, role: true }, orderBy: { createdAt: 'asc' } } as const
  const row = await db().signIn.findUnique({
    where: { id, ...stillGood() },
    include: { account: { select: { email: true, operatorRole: true, memberships } } },
  })
  if (!row) return null
  await noteUse(db().signIn, row)
  const { accountId, openedPartnerId: opened, linkName, account } = row
  const nobody = {
    id,
    accountId,
    linkName,
    email: null,
    operatorRole: null,
    memberships: [],
    partnerId: null,
    role: null,
  }
  if (!account) return { ...nobody, kind: 'link', partnerId: row.partnerId, role: row.role }
  if ((await isRequiredOf(account)) && !(await db().secondFactor.count({ where: { accountId: accountId! } }))) {
    return { ...nobody, kind: 'operator', email: account.email, lacksSecondFactor: true }
  }
  const kind = account.operatorRole ? 'operator' : 'member'
  const first = kind === 'member' ? account.memberships[0]?.partnerId : undefined
  const partnerId = opened && roleIn(account, opened) ? opened : (first ?? null)
  return { id, kind, accountId, linkName, ...account, partnerId, role: partnerId ? roleIn(account, partnerId) : null }
}

/** The cookie only names a row, so a sign-in ends the moment that row is erased. */
export async function findSignIn(cookieHeader: string) {
  const token = parseCookie(cookieHeader)[cookieNamed('session').name]
  const claims = await decode({ token, secret: cookieSecret() }).catch(() => null)
  return claims?.sub ? findSignInById(claims.sub) : null
}

/**
 * The partner that a page names, or else the open one, with the role there. So two tabs work on two of a person's
 * schools at once. An operator's visit is audited as it is opened, and so reaches only the open one.
 */
export function placeOf(signIn: SignIn, publicId?: string) {
  const { partnerId, role, memberships } = signIn
  if (partnerId && role && (!publicId || publicId === publicIdOf(partnerId))) return { partnerId, role }
  const own = memberships.find((each) => publicIdOf(each.partnerId) === publicId)
  return own ? { partnerId: own.partnerId, role: roleIn(signIn, own.partnerId)! } : null
}

/** Who this is in the audit log, when acting in this role. */
export function actorOf({ email, linkName, operatorRole }: SignIn, role: PartnerRole | OperatorRole): Actor {
  if (!email) return { kind: 'link', name: linkName ?? '' }
  return { kind: role === operatorRole ? 'operator' : 'member', name: email }
}
