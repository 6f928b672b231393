import { requireConsolePage } from '@/app/(auth)/viewer'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { StatementList } from './statement-list'

export const generateMetadata = pageTitle('billing.console.title')

export default async function StatementsPage() {
  await requireConsolePage('platform.read')
  return <StatementList thisMonth={new Date().toISOString().slice(0, 7)} />
}
