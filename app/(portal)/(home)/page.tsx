import { redirect } from 'next/navigation'
import { requirePartnerViewer } from '@/app/(auth)/viewer'
import { PLATFORM_ID } from '@/lib/contract/event-types'
import { may } from '@/lib/contract/permissions'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { loadSnippets } from '@/lib/portal/snippets/load-snippets'
import { runtime } from '@/lib/system/runtime'
import { Home } from './home'

export const generateMetadata = pageTitle('portal.nav.overview')

export default async function HomePage() {
  const { publicUrl } = runtime().settings
  const { partner, role } = await requirePartnerViewer()
  if (!may(role, 'webhooks.read')) redirect('/billing')
  return (
    <Home
      partnerId={partner.id}
      hasBalance={partner.id !== PLATFORM_ID}
      snippets={await loadSnippets(publicUrl)}
      publicUrl={publicUrl}
    />
  )
}
