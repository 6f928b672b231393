import { redirect } from 'next/navigation'
import { requireConsolePage } from '@/app/(auth)/viewer'
import { PLATFORM_ID } from '@/lib/contract/event-types'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { PartnerView } from './partner-view'

export const generateMetadata = pageTitle('accounts.console.partner')

export default async function PartnerPage({ params }: { params: Promise<{ id: string }> }) {
  await requireConsolePage('platform.read')
  const { id } = await params
  // The audit log links the platform's entries here, like any partner's.
  if ([PLATFORM_ID, encodeURIComponent(PLATFORM_ID)].includes(id)) redirect('/admin/platform')
  return <PartnerView id={id} />
}
