import { getTranslations } from 'next-intl/server'
import { requirePortalPage } from '@/app/(auth)/viewer'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { ButtonLink } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { richTags } from '@/lib/portal/ui/inline-code'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { linkTo } from '@/lib/portal/ui/text-link'
import { runtime } from '@/lib/system/runtime'
import { readCatalog } from '@/lib/webhooks/event-types/read-catalog'
import { FieldItem } from '../reference/field-list'
import { TypeCard } from './type-card'

export const generateMetadata = pageTitle('reference.events.title')

const envelope = [
  ['id', 'integer'],
  ['type', 'string'],
  ['created_at', 'date-time'],
  ['data', 'object'],
] as const

export default async function EventsPage() {
  const t = await getTranslations('reference')
  const catalog = await readCatalog((await requirePortalPage('webhooks.read')).partner.id)
  return (
    <>
      <PageHeader
        title={t('events.title')}
        description={t.rich('events.description', { link: linkTo('/endpoints?add=sandbox') })}
      />
      <div className="flex flex-wrap gap-2">
        {catalog.map(({ type }) => (
          <ButtonLink key={type} size="sm" className="max-w-full" href={`#${type}`} prefetch={false}>
            <code className="truncate">{type}</code>
          </ButtonLink>
        ))}
      </div>
      <Card title={t('events.envelope')} description={t('events.envelopeText')}>
        <ul className="divide-y">
          {envelope.map(([name, type]) => (
            <FieldItem key={name} name={name} type={type}>
              {t.rich(`events.fields.${name}`, richTags)}
            </FieldItem>
          ))}
        </ul>
      </Card>
      {catalog.map((entry) => (
        <TypeCard key={entry.type} {...entry} lessonIdleMs={runtime().settings.lessonIdleMs} />
      ))}
    </>
  )
}
