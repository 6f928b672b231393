import { requirePortalPage } from '@/app/(auth)/viewer'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { SessionView } from './session-view'

export const generateMetadata = pageTitle('lessons.session.title')

export default async function SessionPage({ params }: { params: Promise<{ id: string }> }) {
  await requirePortalPage('lessons.read')
  return <SessionView id={(await params).id} />
}
