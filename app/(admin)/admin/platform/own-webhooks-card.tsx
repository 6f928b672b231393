import { useTranslations } from 'next-intl'
import { ContractText } from '@/app/(portal)/reference/contract-text'
import { eventDescriptions } from '@/lib/contract/catalog'
import { PLATFORM_ID, platformEventTypes } from '@/lib/contract/event-types'
import { Card } from '@/lib/portal/ui/card'
import { OpenPortalButton } from '../partners/[id]/open-portal-button'

export function OwnWebhooksCard() {
  const t = useTranslations('platform.webhooks')
  return (
    <Card
      title={t('title')}
      description={t('description')}
      actions={<OpenPortalButton partnerId={PLATFORM_ID} label={t('open')} />}
    >
      <ul className="space-y-2">
        {platformEventTypes.map((type) => (
          <li key={type} className="grid gap-x-6 md:grid-cols-[14rem_1fr]">
            <code className="text-code font-semibold">{type}</code>
            <span className="text-muted">
              <ContractText text={eventDescriptions[type]} />
            </span>
          </li>
        ))}
      </ul>
    </Card>
  )
}
