'use client'

import { Search, SlidersHorizontal, X } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { useState } from 'react'
import { limits } from '@/lib/contract/limits'
import { filterBinder } from '@/lib/portal/ui/bind-filter'
import { Button } from '@/lib/portal/ui/button'
import { Field, Input, Select } from '@/lib/portal/ui/field'
import { MomentInput } from '@/lib/portal/ui/moment-input'
import { shortUrl } from '../endpoints/endpoint-url'
import { useEndpoints } from '../endpoints/use-endpoints'
import { useEventTypes } from '../events/use-event-types'
import { STATUS_CODE, statuses, useFilters } from './use-filters'

export function FilterBar({ onClear }: { onClear?: () => void }) {
  const t = useTranslations('deliveries')
  const [filters, setFilters] = useFilters()
  const endpoints = useEndpoints().data?.data
  const { types } = useEventTypes([filters.type])
  const { endpoint_id, status_code, since, until } = filters
  const [expanded, setExpanded] = useState(Boolean(endpoint_id ?? status_code ?? since ?? until))
  const bind = filterBinder<'status' | 'type' | 'endpoint_id' | 'status_code'>(filters, setFilters)

  return (
    <div role="search" className="space-y-3 border-b p-3 sm:px-5">
      <div className="flex flex-wrap gap-2">
        <div className="relative flex-1 basis-full sm:basis-64">
          <Search className="text-muted pointer-events-none absolute top-2.5 left-3" />
          <Input
            type="search"
            className="pl-9"
            maxLength={limits.textLength}
            aria-label={t('filters.search')}
            placeholder={t('filters.searchHint')}
            value={filters.q ?? ''}
            onChange={({ target }) => setFilters({ q: target.value || null, match: null })}
          />
        </div>
        <Select aria-label={t('status')} className="max-sm:flex-1 max-sm:basis-32" {...bind('status')}>
          <option value="">{t('filters.anyStatus')}</option>
          {statuses.map((status) => (
            <option key={status} value={status}>
              {t(status === 'pending' ? 'filters.pending' : `statuses.${status}`)}
            </option>
          ))}
        </Select>
        <Select aria-label={t('type')} className="max-sm:flex-1 max-sm:basis-32" {...bind('type')}>
          <option value="">{t('filters.anyType')}</option>
          {types.map((type) => (
            <option key={type} translate="no">
              {type}
            </option>
          ))}
        </Select>
        <div className="flex gap-2 max-sm:w-full">
          <Button icon={<SlidersHorizontal />} aria-expanded={expanded} onClick={() => setExpanded(!expanded)}>
            {t('filters.more')}
          </Button>
          {onClear && (
            <Button variant="ghost" icon={<X />} onClick={onClear}>
              {t('filters.clear')}
            </Button>
          )}
        </div>
      </div>
      {expanded && (
        <div className="grid grid-cols-1 gap-3 pb-1 sm:grid-cols-2 xl:grid-cols-[1fr_11rem_18rem_18rem]">
          <Field label={t('endpoint')}>
            <Select {...bind('endpoint_id')}>
              <option value="">{t('filters.anyEndpoint')}</option>
              {endpoints?.map(({ id, url }) => (
                <option key={id} value={id} translate="no">
                  {shortUrl(url)}
                </option>
              ))}
              {endpoint_id && !endpoints?.some(({ id }) => id === endpoint_id) && (
                <option value={endpoint_id}>{endpoints ? t('deletedEndpoint') : '…'}</option>
              )}
            </Select>
          </Field>
          <Field
            label={t('filters.statusCode')}
            hint={status_code && !STATUS_CODE.test(status_code) && t('filters.threeDigits')}
          >
            <Input inputMode="numeric" placeholder="500" {...bind('status_code')} />
          </Field>
          <Field label={t('filters.since')}>
            <MomentInput value={since} onChange={(value) => setFilters({ since: value })} />
          </Field>
          <Field label={t('filters.until')}>
            <MomentInput value={until} onChange={(value) => setFilters({ until: value })} />
          </Field>
        </div>
      )}
    </div>
  )
}
