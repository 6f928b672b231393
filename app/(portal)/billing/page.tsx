import { requirePortalPage } from '@/app/(auth)/viewer'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { BillingView } from './billing-view'

export const generateMetadata = pageTitle('billing.title')

export default async function BillingPage() {
  await requirePortalPage('billing.read')
  return <BillingView />
}
