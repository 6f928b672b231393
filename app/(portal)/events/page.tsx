import { getTranslations } from 'next-intl/server'
import { eventDescriptions, exampleOf } from '@/lib/contract/catalog'
import { eventTypes } from '@/lib/contract/event-types'
import { eventDataSchemas } from '@/lib/contract/events'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { ButtonLink } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { CodeBlock } from '@/lib/portal/ui/code-block'
import { richTags } from '@/lib/portal/ui/inline-code'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { ContractText } from '../reference/contract-text'
import { FieldItem, FieldList } from '../reference/field-list'
import { listFields } from '../reference/list-fields'

export const generateMetadata = pageTitle('reference.events.title')

const envelope = [
  ['id', 'integer'],
  ['type', 'string'],
  ['created_at', 'date-time'],
  ['data', 'object'],
] as const

export default async function EventsPage() {
  const t = await getTranslations('reference')
  return (
    <>
      <PageHeader title={t('events.title')} description={t('events.description')} />
      <div className="flex flex-wrap gap-2">
        {eventTypes.map((type) => (
          <ButtonLink key={type} size="sm" href={`#${type}`} prefetch={false}>
            <code>{type}</code>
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
      {eventTypes.map((type) => (
        <Card
          key={type}
          id={type}
          title={<code>{type}</code>}
          description={<ContractText text={eventDescriptions[type]} />}
          actions={
            <ButtonLink size="sm" href={`/deliveries?type=${type}`} prefetch={false}>
              {t('events.deliveries')}
            </ButtonLink>
          }
        >
          <div className="grid grid-cols-1 items-start gap-x-10 gap-y-5 md:grid-cols-2">
            <FieldList fields={listFields(eventDataSchemas[type], 'output')} />
            <div className="space-y-3">
              <CodeBlock title={t('example')} language="json" code={JSON.stringify(exampleOf(type), null, 2)} />
              <CodeBlock
                wrap
                title={t('events.trigger')}
                code={`whiteboard trigger ${type} --forward-to http://localhost:8000/hooks/whiteboard`}
              />
            </div>
          </div>
        </Card>
      ))}
    </>
  )
}
