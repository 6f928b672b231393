import { useLocale, useTranslations } from 'next-intl'
import { eventDescriptions } from '@/lib/contract/catalog'
import { eventTypes, isBuiltIn } from '@/lib/contract/event-types'
import type { CatalogEntry } from '@/lib/contract/operations/events'
import { spellDuration } from '@/lib/contract/spell-duration'
import { Badge } from '@/lib/portal/ui/badge'
import { ButtonLink } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { CodeBlock } from '@/lib/portal/ui/code-block'
import { richTags } from '@/lib/portal/ui/inline-code'
import { ContractText } from '../reference/contract-text'
import { FieldList } from '../reference/field-list'
import { listSchemaFields } from '../reference/list-fields'

type Props = CatalogEntry & { lessonIdleMs: number }

export function TypeCard({ type, added, description, description_ru, schema, example, lessonIdleMs }: Props) {
  const t = useTranslations()
  const locale = useLocale()
  const inRussian = locale === 'ru' && description_ru
  const { data } = schema.properties as { data: Record<string, unknown> }
  return (
    <Card
      id={type}
      title={
        <>
          <code>{type}</code> {added && <Badge icon={null}>{t('platform.filter.added')}</Badge>}
        </>
      }
      description={
        <span className="wrap-anywhere">
          {isBuiltIn(type) ? (
            <ContractText text={eventDescriptions[type]} idle={spellDuration(lessonIdleMs, locale)} />
          ) : (
            <ContractText text={inRussian || description} />
          )}
        </span>
      }
      actions={
        <ButtonLink size="sm" href={`/deliveries?type=${type}`} prefetch={false}>
          {t('reference.events.deliveries')}
        </ButtonLink>
      }
    >
      <div className="grid grid-cols-1 items-start gap-x-10 gap-y-5 md:grid-cols-2">
        <div className="space-y-4">
          {/* Only the platform's own types can have optional fields, so only they mark the required ones. */}
          <FieldList fields={listSchemaFields(data, isBuiltIn(type) ? 'output' : 'input')} />
          {added && <p className="text-muted text-code">{t.rich('platform.catalog.addedText', richTags)}</p>}
        </div>
        <div className="space-y-3">
          <CodeBlock title={t('reference.example')} language="json" code={JSON.stringify(example, null, 2)} />
          {eventTypes.some((known) => known === type) && (
            <CodeBlock
              wrap
              title={t('reference.events.trigger')}
              code={`whiteboard trigger ${type} --forward-to http://localhost:8000/hooks/whiteboard`}
            />
          )}
        </div>
      </div>
    </Card>
  )
}
