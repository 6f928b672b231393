import { pageTitle } from '@/lib/portal/i18n/page-title'
import { PartnerView } from './partner-view'

export const generateMetadata = pageTitle('accounts.console.partner')

export default async function PartnerPage({ params }: { params: Promise<{ id: string }> }) {
  return <PartnerView id={(await params).id} />
}
