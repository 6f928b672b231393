'use client'

import { useTranslations } from 'next-intl'
import { parseAsIsoDateTime, parseAsString, parseAsStringLiteral, useQueryStates } from 'nuqs'
import { limits } from '@/lib/contract/limits'
import type { AuditEntry } from '@/lib/contract/operations/audit'
import { useApiPages } from '@/lib/portal/ui/api'
import { filterBinder } from '@/lib/portal/ui/bind-filter'
import { Button } from '@/lib/portal/ui/button'
import { ExportButtons } from '@/lib/portal/ui/export-buttons'
import { Field, Input, Select } from '@/lib/portal/ui/field'
import { useBrowserTimeZone } from '@/lib/portal/ui/local-time'
import { MomentInput } from '@/lib/portal/ui/moment-input'
import { AuditTable } from './audit-table'
import { useActionName } from './use-action-name'

const actorKinds = ['member', 'api_key', 'link', 'operator', 'platform'] satisfies AuditEntry['actor']['kind'][]

type Props = { route: 'GET /audit-log' | 'GET /platform/audit-log'; actions: readonly AuditEntry['action'][] }

/** A partner's log or the operator's. The filters live in the URL, under the API's own names, and bind the files too. */
export function AuditLog({ route, actions }: Props) {
  const t = useTranslations('accounts.audit')
  const words = useTranslations('deliveries.filters')
  const nameAction = useActionName()
  const time_zone = useBrowserTimeZone()
  const isWhole = route === 'GET /platform/audit-log'
  const [filters, setFilters] = useQueryStates({
    q: parseAsString,
    action: parseAsStringLiteral(actions),
    actor_kind: parseAsStringLiteral(actorKinds),
    partner_id: parseAsString,
    since: parseAsIsoDateTime,
    until: parseAsIsoDateTime,
  })
  const query = {
    ...filters,
    partner_id: isWhole ? filters.partner_id : null,
    since: filters.since?.toISOString(),
    until: filters.until?.toISOString(),
  }
  const clear = Object.values(query).some(Boolean) ? () => setFilters(null) : undefined
  // A search may read the whole log, which is too much to repeat every few seconds.
  const reloading = clear && { refetchInterval: false as const }
  const entries = useApiPages(route, { query: { ...query, limit: 50 } }, { keepPrevious: true, ...reloading })
  const bind = filterBinder<'q' | 'action' | 'actor_kind' | 'partner_id'>(filters, setFilters)

  return (
    <>
      <div role="search" className="space-y-3 border-b p-3 sm:px-5">
        <div className="flex flex-wrap gap-2">
          <Input
            type="search"
            className="flex-1 basis-full sm:basis-56"
            maxLength={limits.textLength}
            aria-label={t('filters.search')}
            placeholder={t('filters.searchHint')}
            {...bind('q')}
          />
          <Select aria-label={t('what')} className="max-sm:flex-1 max-sm:basis-32 sm:w-60" {...bind('action')}>
            <option value="">{t('filters.anyAction')}</option>
            {actions.map((action) => (
              <option key={action} value={action}>
                {nameAction(action)}
              </option>
            ))}
          </Select>
          <Select aria-label={t('who')} className="max-sm:flex-1 max-sm:basis-32" {...bind('actor_kind')}>
            <option value="">{t('filters.anyone')}</option>
            {actorKinds.map((kind) => (
              <option key={kind} value={kind}>
                {t(`actors.${kind}`)}
              </option>
            ))}
          </Select>
        </div>
        <div className="flex flex-wrap items-end gap-3">
          <Field label={words('since')} className="basis-72 max-sm:grow">
            <MomentInput value={filters.since} onChange={(since) => setFilters({ since })} />
          </Field>
          <Field label={words('until')} className="basis-72 max-sm:grow">
            <MomentInput value={filters.until} onChange={(until) => setFilters({ until })} />
          </Field>
          {isWhole && (
            <Field label={t('filters.partnerId')} className="basis-52 max-sm:grow">
              <Input autoCapitalize="none" spellCheck={false} maxLength={64} {...bind('partner_id')} />
            </Field>
          )}
          <div className="ml-auto flex gap-2 pb-0.5">
            {clear && (
              <Button size="sm" variant="ghost" onClick={clear}>
                {words('clear')}
              </Button>
            )}
            <ExportButtons route={`${route}/export`} input={{ query: { ...query, time_zone } }} />
          </div>
        </div>
      </div>
      <AuditTable query={entries} showPartner={isWhole} onClearFilters={clear} />
    </>
  )
}
