'use client'

import { useTranslations } from 'next-intl'
import { parseAsString, parseAsStringLiteral, useQueryStates } from 'nuqs'
import { entryKinds } from '@/lib/contract/entry-kinds'
import { limits } from '@/lib/contract/limits'
import { filterBinder } from '@/lib/portal/ui/bind-filter'
import { Input, Select } from '@/lib/portal/ui/field'

/** They live in the URL, under the API's own names. */
export function useEntryFilters() {
  const [typed, set] = useQueryStates({ q: parseAsString, kind: parseAsStringLiteral(entryKinds) })
  const filters = { kind: typed.kind, q: typed.q?.trim() ? typed.q : null }
  return { typed, set, filters, clear: (filters.q ?? filters.kind) ? () => set(null) : undefined }
}

export function EntryFilters() {
  const t = useTranslations('billing.entries')
  const { typed, set, filters } = useEntryFilters()
  const bind = filterBinder<'q' | 'kind'>(typed, set)
  return (
    <div role="search" className="flex flex-wrap gap-2 border-b p-3 sm:px-5">
      <Input
        type="search"
        className="flex-1 basis-64"
        maxLength={limits.textLength}
        aria-label={t('search')}
        placeholder={t('searchHint')}
        {...bind('q')}
      />
      <Select aria-label={t('kind')} className="max-sm:w-full" {...bind('kind')}>
        <option value="">{t('anyKind')}</option>
        {entryKinds.map((kind) => (
          <option key={kind} value={kind}>
            {t(`kinds.${kind}`)}
          </option>
        ))}
      </Select>
      {filters.q && <p className="text-muted w-full text-xs">{t('searchNote')}</p>}
    </div>
  )
}
