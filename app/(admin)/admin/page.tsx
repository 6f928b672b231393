import { getTranslations } from 'next-intl/server'
import { requireConsolePage } from '@/app/(auth)/viewer'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { Can } from '@/lib/portal/ui/role'
import { EventIdWarning } from './event-id-warning'
import { NewPartnerDialog } from './new-partner-dialog'
import { PartnerList } from './partner-list'
import { Totals } from './totals'

export const generateMetadata = pageTitle('accounts.console.title')

export default async function PartnersPage() {
  await requireConsolePage('platform.read')
  const t = await getTranslations('accounts.console')
  return (
    <>
      <PageHeader
        title={t('title')}
        description={t('description')}
        actions={
          <Can permission="platform.manage">
            <NewPartnerDialog />
          </Can>
        }
      />
      <EventIdWarning />
      <Totals />
      <PartnerList />
    </>
  )
}
