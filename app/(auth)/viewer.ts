import { headers } from 'next/headers'
import { redirect } from 'next/navigation'
import { cache } from 'react'
import { may, type PermissionOf } from '@/lib/contract/permissions'
import { findPartner } from '@/lib/partners/find-partner'
import { publicIdOf } from '@/lib/partners/public-id'
import { findSignIn, type SignIn } from '@/lib/people/accounts/find-sign-in'

export interface Viewer extends Pick<SignIn, 'kind' | 'email' | 'role' | 'operatorRole' | 'lacksSecondFactor'> {
  partner: { id: string; name: string } | null
}

/** Who is looking at the page, if anyone is signed in. */
export const findViewer = cache(async (): Promise<Viewer | null> => {
  const signIn = await findSignIn((await headers()).get('cookie') ?? '')
  if (!signIn) return null
  const partner = signIn.partnerId ? await findPartner(signIn.partnerId) : null
  return {
    kind: signIn.kind,
    email: signIn.email,
    role: signIn.role,
    operatorRole: signIn.operatorRole,
    lacksSecondFactor: signIn.lacksSecondFactor,
    partner: partner && { id: publicIdOf(partner.id), name: partner.name },
  }
})

async function askToSignIn(): Promise<never> {
  const page = new URL(`http://page${(await headers()).get('x-page-url') ?? '/'}`)
  // Next adds this to the requests of its own router.
  page.searchParams.delete('_rsc')
  const next = page.pathname + page.search
  redirect(next === '/' ? '/sign-in' : `/sign-in?${new URLSearchParams({ next })}`)
}

async function requireViewer() {
  const viewer = (await findViewer()) ?? (await askToSignIn())
  if (viewer.lacksSecondFactor) redirect('/second-factor')
  return viewer
}

/** For the portal's frame, and for a page that every role has. Any other page calls `requirePortalPage`. */
export async function requirePartnerViewer() {
  const { partner, role, ...person } = await requireViewer()
  if (!partner || !role) redirect('/admin')
  return { ...person, partner, role }
}

/** A layout is not drawn again as its pages change, so each page asks for itself. */
export async function requirePortalPage(permission: PermissionOf<'partner'>) {
  const viewer = await requirePartnerViewer()
  if (!may(viewer.role, permission)) redirect('/no-access')
  return viewer
}

export async function requireConsolePage(permission: PermissionOf<'platform'>) {
  const { operatorRole, ...person } = await requireViewer()
  if (!operatorRole) redirect('/operators-only')
  if (!may(operatorRole, permission)) redirect('/no-access')
  return { ...person, operatorRole }
}
