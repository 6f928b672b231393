import { requirePortalPage } from '@/app/(auth)/viewer'
import { getBillingSummary } from '@/lib/metering/statements/get-billing-summary'
import { requireReceiverId } from '@/lib/partners/platform-receiver'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { BillingView } from './billing-view'

export const generateMetadata = pageTitle('billing.title')

export default async function BillingPage() {
  const { partner } = await requirePortalPage('billing.read')
  return <BillingView first={await getBillingSummary(await requireReceiverId(partner.id))} />
}
