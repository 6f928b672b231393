import { requirePortalPage } from '@/app/(auth)/viewer'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { loadSnippets } from '@/lib/portal/snippets/load-snippets'
import { runtime } from '@/lib/system/runtime'
import { EndpointView } from './endpoint-view'

export const generateMetadata = pageTitle('endpoints.endpoint')

export default async function EndpointPage({ params }: { params: Promise<{ id: string }> }) {
  await requirePortalPage('webhooks.read')
  return <EndpointView id={(await params).id} snippets={await loadSnippets(runtime().settings.publicUrl)} />
}
