'use client'

import { School } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { parseAsString, useQueryState } from 'nuqs'
import { addMonths, MonthPicker, useMonth, useMonthName } from '@/app/(portal)/billing/month-picker'
import { FinalBadge } from '@/app/(portal)/billing/statement-card'
import { TimeZoneSelect } from '@/app/(portal)/billing/time-zone-select'
import { useDuration } from '@/app/(portal)/lessons/use-duration'
import type { PartnerStatement } from '@/lib/contract/statements'
import { useApiPages } from '@/lib/portal/ui/api'
import { Card } from '@/lib/portal/ui/card'
import { EmptyState } from '@/lib/portal/ui/empty-state'
import { ExportButtons } from '@/lib/portal/ui/export-buttons'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { type Column, Table } from '@/lib/portal/ui/table'

const figures = [
  ['opening', 'opening_seconds', 'xl'],
  ['topUps', 'top_up_seconds', 'lg'],
  ['adjustments', 'adjustment_seconds', 'xl'],
  ['charged', 'charged_seconds', undefined],
  ['closing', 'closing_seconds', 'sm'],
  ['uncovered', 'uncovered_seconds', undefined],
] as const

export function StatementList({ thisMonth }: { thisMonth: string }) {
  const t = useTranslations('billing.console')
  const duration = useDuration()
  const nameOf = useMonthName()
  const [month, setMonth] = useMonth(thisMonth)
  const [zone, setZone] = useQueryState('time_zone', parseAsString.withDefault('UTC'))
  const input = { params: { month }, query: { time_zone: zone } }
  // Each reload adds up a month of every listed partner.
  const query = useApiPages('GET /platform/statements/{month}', input, { refetchInterval: 60_000 })
  const [any] = query.data ?? []
  const columns = figures.map(([name, field, from]): Column<PartnerStatement> => ({
    header: t(`columns.${name}`),
    from,
    align: 'right',
    className: 'tabular-nums sm:whitespace-nowrap',
    cell: (statement) => duration(statement[field]),
  }))
  // The list reaches a year further back than the month in view, so any month can be reached.
  const first = addMonths(month < thisMonth ? month : thisMonth, -12)

  return (
    <>
      <PageHeader
        title={t('title')}
        description={t('description')}
        actions={<MonthPicker month={month} first={first} last={thisMonth} onChange={setMonth} />}
      />
      <Card
        flush
        title={
          <span className="flex flex-wrap items-center gap-2">
            {nameOf(month)} {any && <FinalBadge final={any.final} />}
          </span>
        }
        actions={
          <>
            <TimeZoneSelect className="w-48" value={zone} onChange={({ target }) => setZone(target.value)} />
            <ExportButtons
              route="GET /platform/statements/{month}/export"
              input={{ params: { month }, query: { time_zone: zone } }}
            />
          </>
        }
      >
        <Table
          label={t('title')}
          query={query}
          rows={(statements) => statements}
          rowKey={({ partner_id }) => partner_id}
          rowHref={({ partner_id }) => `/admin/partners/${partner_id}`}
          empty={<EmptyState icon={<School />} title={t('emptyTitle')} />}
          columns={[
            {
              header: t('columns.partner'),
              className: 'min-w-24',
              cell: ({ partner_id }) => <code className="text-code font-medium wrap-anywhere">{partner_id}</code>,
            },
            ...columns,
          ]}
        />
      </Card>
    </>
  )
}
