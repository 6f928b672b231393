import { headers } from 'next/headers'
import { redirect } from 'next/navigation'
import { cache } from 'react'
import { findPartner } from '@/lib/partners/find-partner'
import { publicIdOf } from '@/lib/partners/public-id'
import { findSignIn, type SignIn } from '@/lib/people/accounts/find-sign-in'

export interface Viewer extends Pick<SignIn, 'kind' | 'email'> {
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

export async function requirePartnerViewer() {
  const { partner, ...person } = (await findViewer()) ?? (await askToSignIn())
  if (!partner) redirect('/admin')
  return { ...person, partner }
}

export async function requireOperator() {
  const viewer = (await findViewer()) ?? (await askToSignIn())
  if (viewer.kind !== 'operator') redirect('/operators-only')
  return viewer
}
