'use client'

import { Presentation } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { parseAsString, useQueryState } from 'nuqs'
import { useDeferredValue } from 'react'
import type { LessonSession } from '@/lib/contract/lessons'
import { limits } from '@/lib/contract/limits'
import { useApiPages } from '@/lib/portal/ui/api'
import { Card } from '@/lib/portal/ui/card'
import { EmptyState } from '@/lib/portal/ui/empty-state'
import { Input } from '@/lib/portal/ui/field'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Table } from '@/lib/portal/ui/table'
import { SessionStatus } from './session-status'

export function SessionList() {
  const t = useTranslations('lessons')
  const [search, setSearch] = useQueryState('q', parseAsString.withDefault(''))
  const q = useDeferredValue(search.trim())
  const options = { refetchInterval: 5000, keepPrevious: true }
  const query = useApiPages('GET /lesson-sessions', { query: { q, limit: 50 } }, options)

  const searchBox = (
    <Input
      type="search"
      aria-label={t('list.search')}
      placeholder={t('list.search')}
      maxLength={limits.textLength}
      value={search}
      onChange={({ target }) => setSearch(target.value)}
    />
  )

  return (
    <Card flush title={t('list.title')} actions={<div className="w-80 max-w-full">{searchBox}</div>}>
      <Table
        label={t('list.title')}
        query={query}
        rows={(sessions) => sessions}
        rowKey={({ id }) => id}
        rowHref={({ id }) => `/lessons/${id}`}
        onClearFilters={q ? () => setSearch(null) : undefined}
        empty={<EmptyState icon={<Presentation />} title={t('list.emptyTitle')} description={t('list.emptyText')} />}
        columns={[
          { header: t('list.lesson'), cell: (session) => <LessonName {...session} /> },
          { header: t('list.status'), cell: ({ status }) => <SessionStatus status={status} /> },
          { header: t('list.started'), from: 'sm', cell: ({ started_at }) => <LocalTime value={started_at} /> },
          { header: t('list.mode'), from: 'lg', cell: ({ mode }) => t(`mode.${mode}`), className: 'whitespace-nowrap' },
          { header: t('list.minutes'), align: 'right', cell: ({ minutes }) => minutes, className: 'tabular-nums' },
        ]}
      />
    </Card>
  )
}

function LessonName({ lesson_id, external_id, started_at }: LessonSession) {
  return (
    <>
      <code className="text-code line-clamp-2 font-medium wrap-anywhere">{external_id || lesson_id}</code>
      {external_id && <code className="text-muted line-clamp-1 text-xs wrap-anywhere max-sm:hidden">{lesson_id}</code>}
      <span className="text-muted text-xs sm:hidden">
        <LocalTime value={started_at} />
      </span>
    </>
  )
}
