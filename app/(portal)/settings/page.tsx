import { getTranslations } from 'next-intl/server'
import { requirePartnerViewer } from '@/app/(auth)/viewer'
import { PLATFORM_ID } from '@/lib/contract/event-types'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { AlertsCard } from './alerts-card'
import { ApiKeysCard } from './api-keys-card'
import { OwnTeam } from './own-team'
import { PasswordCard } from './password-card'
import { TimeZoneCard } from './time-zone-card'

export const generateMetadata = pageTitle('accounts.settings.title')

export default async function SettingsPage() {
  const { kind, email, partner } = await requirePartnerViewer()
  const isSchool = partner.id !== PLATFORM_ID
  const t = await getTranslations('accounts.settings')
  return (
    <>
      <PageHeader title={t('title')} description={t('description')} />
      <ApiKeysCard />
      {isSchool && <OwnTeam email={email} />}
      <div className="grid gap-6 xl:auto-cols-fr xl:grid-flow-col">
        <AlertsCard />
        {kind === 'member' && <PasswordCard email={email!} />}
      </div>
      {isSchool && <TimeZoneCard readOnly={!email} />}
    </>
  )
}
