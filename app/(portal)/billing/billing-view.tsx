'use client'

import { useTranslations } from 'next-intl'
import type { BillingSummary } from '@/lib/contract/statements'
import { useApiPages, useApiQuery } from '@/lib/portal/ui/api'
import { Card } from '@/lib/portal/ui/card'
import { ExportButtons } from '@/lib/portal/ui/export-buttons'
import { richTags } from '@/lib/portal/ui/inline-code'
import { Loaded } from '@/lib/portal/ui/loaded'
import { useBrowserTimeZone } from '@/lib/portal/ui/local-time'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { useMay } from '@/lib/portal/ui/role'
import { LoadedPage } from '../loaded-page'
import { DayCharts } from './day-charts'
import { EntryFilters, useEntryFilters } from './entry-filters'
import { EntryTable } from './entry-table'
import { MonthPicker, useMonth } from './month-picker'
import { OutlookCard } from './outlook-card'
import { StatementCard } from './statement-card'

const live = { refetchInterval: 10_000 }

/** The statement's calls need the summary's month and zone. With a `first` one they need not wait for its call. */
export function BillingView({ first }: { first: BillingSummary }) {
  const t = useTranslations('billing')
  const query = useApiQuery('GET /billing', {}, live)
  const scriptsLoaded = useBrowserTimeZone() !== undefined
  const data = query.data ?? (scriptsLoaded ? first : undefined)
  return (
    <LoadedPage query={{ data, error: query.error, refetch: query.refetch }} title={t('title')}>
      {(summary) => <Month summary={summary} />}
    </LoadedPage>
  )
}

function Month({ summary }: { summary: BillingSummary }) {
  const t = useTranslations('billing')
  const [month, setMonth] = useMonth(summary.month)
  const input = { params: { month }, query: { time_zone: summary.time_zone } }
  const statement = useApiQuery('GET /statements/{month}', input, live)
  const days = useApiQuery('GET /statements/{month}/days', input, live)
  return (
    <>
      <PageHeader
        title={t('title')}
        description={t('description')}
        actions={<MonthPicker month={month} first={summary.first_month} last={summary.month} onChange={setMonth} />}
      />
      <OutlookCard summary={summary} />
      <StatementCard
        month={month}
        query={statement}
        actions={
          <ExportButtons
            route="GET /statements/{month}/export"
            input={{ params: { month }, query: { time_zone: summary.time_zone } }}
          />
        }
      />
      <Card flush title={t('days.title')}>
        <Loaded query={days}>{({ data }) => <DayCharts days={data} />}</Loaded>
      </Card>
      <Entries period={statement.data} zone={summary.time_zone} />
    </>
  )
}

function Entries({ period, zone }: { period?: { since: string; until: string }; zone: string }) {
  const t = useTranslations('billing.entries')
  const seesLessons = useMay('lessons.read')
  const { filters, clear } = useEntryFilters()
  const scope = filters.q ? {} : { since: period?.since, until: period?.until }
  const options = { ...live, enabled: Boolean(period), keepPrevious: true }
  const query = useApiPages('GET /ledger', { query: { ...filters, ...scope, limit: 25 } }, options)
  return (
    <Card flush title={t('title')} description={t.rich('inZone', { ...richTags, zone })}>
      <EntryFilters />
      <EntryTable query={query} zone={zone} onClearFilters={clear} linksToSessions={seesLessons} />
    </Card>
  )
}
