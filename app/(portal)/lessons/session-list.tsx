'use client'

import { Presentation } from 'lucide-react'
import { useNow, useTranslations } from 'next-intl'
import { parseAsIsoDateTime, parseAsString, useQueryStates } from 'nuqs'
import { useDeferredValue } from 'react'
import type { LessonSession } from '@/lib/contract/lessons'
import { limits } from '@/lib/contract/limits'
import { useApiPages } from '@/lib/portal/ui/api'
import { Card } from '@/lib/portal/ui/card'
import { EmptyState } from '@/lib/portal/ui/empty-state'
import { Field, Input } from '@/lib/portal/ui/field'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { MomentInput } from '@/lib/portal/ui/moment-input'
import { Table } from '@/lib/portal/ui/table'
import { linkTo } from '@/lib/portal/ui/text-link'
import { SessionCharge } from './session-charge'
import { SessionStatus } from './session-status'

export function SessionList({ retentionMs }: { retentionMs: number }) {
  const t = useTranslations('lessons')
  const keptSince = new Date(useNow().getTime() - retentionMs)
  const [filters, setFilters] = useQueryStates({
    q: parseAsString.withDefault(''),
    since: parseAsIsoDateTime,
    until: parseAsIsoDateTime,
  })
  const { since, until } = filters
  const q = useDeferredValue(filters.q.trim())
  // A search may read every kept session, so it is not repeated on a timer.
  const options = { refetchInterval: q ? (false as const) : 5000, keepPrevious: true }
  const period = { since: since?.toISOString(), until: until?.toISOString() }
  const query = useApiPages('GET /lesson-sessions', { query: { q, ...period, limit: 50 } }, options)
  const kept = t.rich('list.kept', {
    since: () => <LocalTime value={keptSince} format="date" />,
    link: linkTo('/billing'),
  })

  return (
    <Card flush title={t('list.title')} description={kept}>
      <div
        role="search"
        className="grid grid-cols-1 gap-3 border-b p-3 sm:grid-cols-2 sm:px-5 xl:grid-cols-[1fr_18rem_18rem]"
      >
        <Field label={t('list.lesson')} className="sm:max-xl:col-span-2">
          <Input
            type="search"
            placeholder={t('list.search')}
            maxLength={limits.textLength}
            value={filters.q}
            onChange={({ target }) => setFilters({ q: target.value })}
          />
        </Field>
        <Field label={t('list.since')}>
          <MomentInput value={since} onChange={(value) => setFilters({ since: value })} />
        </Field>
        <Field label={t('list.until')}>
          <MomentInput value={until} onChange={(value) => setFilters({ until: value })} />
        </Field>
      </div>
      <Table
        label={t('list.title')}
        query={query}
        rows={(sessions) => sessions}
        rowKey={({ id }) => id}
        rowHref={({ id }) => `/lessons/${id}`}
        onClearFilters={q || since || until ? () => setFilters(null) : undefined}
        noMatch={q && t.rich('list.noSession', { link: linkTo(`/deliveries?${new URLSearchParams({ q })}`) })}
        empty={<EmptyState icon={<Presentation />} title={t('list.emptyTitle')} description={t('list.emptyText')} />}
        columns={[
          { header: t('list.lesson'), cell: (session) => <LessonName {...session} /> },
          { header: t('list.status'), cell: ({ status }) => <SessionStatus status={status} /> },
          { header: t('list.started'), from: 'sm', cell: ({ started_at }) => <LocalTime value={started_at} /> },
          { header: t('list.mode'), from: 'xl', cell: ({ mode }) => t(`mode.${mode}`), className: 'whitespace-nowrap' },
          { header: t('list.charged'), from: 'md', align: 'right', cell: (session) => <SessionCharge {...session} /> },
          { header: t('list.minutes'), align: 'right', cell: ({ minutes }) => minutes, className: 'tabular-nums' },
        ]}
      />
    </Card>
  )
}

function LessonName(session: LessonSession) {
  const t = useTranslations('lessons.list')
  const { lesson_id, external_id, started_at } = session
  return (
    <>
      <code className="text-code line-clamp-2 font-medium wrap-anywhere">{external_id || lesson_id}</code>
      {external_id && <code className="text-muted line-clamp-1 text-xs wrap-anywhere max-sm:hidden">{lesson_id}</code>}
      <span className="text-muted text-xs *:whitespace-normal sm:hidden">
        <LocalTime value={started_at} />
      </span>
      <span className="text-muted block text-xs md:hidden">
        {t('charged')}: <SessionCharge {...session} />
      </span>
    </>
  )
}
