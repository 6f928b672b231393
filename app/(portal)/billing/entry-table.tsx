'use client'

import clsx from 'clsx'
import { ReceiptText } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ComponentProps, ReactNode } from 'react'
import type { BalanceEntry, LedgerEntry, LessonEntry } from '@/lib/contract/ledger'
import { Badge } from '@/lib/portal/ui/badge'
import { EmptyState } from '@/lib/portal/ui/empty-state'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { type Column, Table } from '@/lib/portal/ui/table'
import { Actor } from '../audit/actor'
import { useDuration } from '../lessons/use-duration'

type Props = Pick<ComponentProps<typeof Table<LedgerEntry[], LedgerEntry>>, 'query' | 'onClearFilters'> & {
  zone?: string
  linksToSessions?: boolean
  action?: (entry: LedgerEntry) => ReactNode
}

export function EntryTable({ zone, linksToSessions, action, ...table }: Props) {
  const t = useTranslations('billing.entries')
  const duration = useDuration()
  const booked = ({ booked_at }: LedgerEntry) => <LocalTime value={booked_at} zone={zone} />
  const figure = { align: 'right', className: 'whitespace-nowrap tabular-nums' } as const

  const what = (entry: LedgerEntry) => (
    <>
      {entry.kind === 'lesson' ? <Lesson {...entry} /> : <BalanceChange {...entry} />}
      <span className="text-muted block text-xs md:hidden">{booked(entry)}</span>
    </>
  )
  const change = (entry: LedgerEntry) => (
    <>
      <span className={clsx('block', entry.seconds > 0 && 'text-success')}>
        {entry.seconds > 0 && '+'}
        {duration(entry.seconds)}
      </span>
      <span className="mt-1 block empty:hidden sm:hidden">{action?.(entry)}</span>
    </>
  )
  const columns: Column<LedgerEntry>[] = [
    { header: t('entry'), cell: what },
    { header: t('booked'), from: 'md', cell: booked },
    { ...figure, header: t('change'), cell: change },
    {
      ...figure,
      header: t('after'),
      from: 'lg',
      cell: ({ balance_after }) => (balance_after === null ? '—' : duration(balance_after)),
    },
  ]
  if (action) columns.push({ header: t('actions'), hideHeader: true, from: 'sm', align: 'right', cell: action })

  return (
    <Table
      {...table}
      label={t('title')}
      rows={(entries) => entries}
      rowKey={({ id }) => id}
      rowHref={({ session_id }) => (linksToSessions && session_id ? `/lessons/${session_id}` : undefined)}
      empty={<EmptyState icon={<ReceiptText />} title={t('emptyTitle')} description={t('emptyText')} />}
      columns={columns}
    />
  )
}

const LessonName = ({ external_id, lesson_id }: LedgerEntry) => (
  <code className="text-code line-clamp-2 wrap-anywhere">{external_id || lesson_id}</code>
)

function Lesson(entry: LessonEntry) {
  const t = useTranslations()
  const duration = useDuration()
  const { minutes, mode, uncovered_seconds: uncovered, unmetered_seconds: unmetered } = entry
  return (
    <>
      <span className="font-medium">
        <LessonName {...entry} />
      </span>
      <span className="text-muted flex flex-wrap items-center gap-x-2 gap-y-1 text-xs">
        {t('billing.entries.lesson', { minutes, mode: t(`lessons.mode.${mode}`) })}
        {uncovered > 0 && (
          <Badge tone="warning">{t('billing.entries.uncovered', { duration: duration(uncovered) })}</Badge>
        )}
        {unmetered > 0 && <Badge>{t('billing.entries.unmetered', { duration: duration(unmetered) })}</Badge>}
      </span>
    </>
  )
}

function BalanceChange(entry: BalanceEntry) {
  const t = useTranslations('billing.entries')
  const duration = useDuration()
  const { kind, reason, reference, actor, set_to, session_id, seconds } = entry
  const isRefund = session_id !== undefined && seconds > 0
  return (
    <>
      <span className="flex flex-wrap items-baseline gap-x-2">
        <span className="font-medium">
          {set_to === undefined ? t(isRefund ? 'refund' : `kinds.${kind}`) : t('setTo', { duration: duration(set_to) })}
        </span>
        {session_id && <LessonName {...entry} />}
      </span>
      {reason && (
        <span translate="no" className="text-code block wrap-anywhere">
          {reason}
        </span>
      )}
      <span className="text-muted flex flex-wrap gap-x-2 text-xs">
        {actor && <Actor {...actor} />}
        {reference && <code className="line-clamp-2 wrap-anywhere">{reference}</code>}
      </span>
    </>
  )
}
