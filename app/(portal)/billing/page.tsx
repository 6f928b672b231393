import { pageTitle } from '@/lib/portal/i18n/page-title'
import { BillingView } from './billing-view'

export const generateMetadata = pageTitle('billing.title')

export default function BillingPage() {
  return <BillingView />
}
