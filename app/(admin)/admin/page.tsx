import { useTranslations } from 'next-intl'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { EventIdWarning } from './event-id-warning'
import { NewPartnerDialog } from './new-partner-dialog'
import { PartnerList } from './partner-list'
import { Totals } from './totals'

export const generateMetadata = pageTitle('accounts.console.title')

export default function PartnersPage() {
  const t = useTranslations('accounts.console')
  return (
    <>
      <PageHeader title={t('title')} description={t('description')} actions={<NewPartnerDialog />} />
      <EventIdWarning />
      <Totals />
      <PartnerList />
    </>
  )
}
