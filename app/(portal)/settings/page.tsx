import { getTranslations } from 'next-intl/server'
import { requirePortalPage } from '@/app/(auth)/viewer'
import { PLATFORM_ID } from '@/lib/contract/event-types'
import { may } from '@/lib/contract/permissions'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { AlertsCard } from './alerts-card'
import { ApiKeysCard } from './api-keys-card'
import { OwnTeam } from './own-team'
import { TimeZoneCard } from './time-zone-card'

export const generateMetadata = pageTitle('accounts.settings.title')

export default async function SettingsPage() {
  const { email, partner, role } = await requirePortalPage('keys.manage')
  const isSchool = partner.id !== PLATFORM_ID
  const t = await getTranslations('accounts.settings')
  return (
    <>
      <PageHeader title={t('title')} description={t('description')} />
      <ApiKeysCard />
      {isSchool && <OwnTeam email={email} />}
      <div className="grid gap-6 xl:auto-cols-fr xl:grid-flow-col">
        <AlertsCard />
        {isSchool && <TimeZoneCard readOnly={!may(role, 'settings.manage')} />}
      </div>
    </>
  )
}
