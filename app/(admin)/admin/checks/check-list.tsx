'use client'

import { Stethoscope } from 'lucide-react'
import Link from 'next/link'
import { useFormatter, useTranslations } from 'next-intl'
import { parseAsStringLiteral, useQueryState } from 'nuqs'
import { useEffect } from 'react'
import { CheckFinding } from '@/app/(portal)/endpoints/check-row'
import { checkVerdicts } from '@/lib/contract/check-verdicts'
import type { CheckedEndpoint } from '@/lib/contract/operations/endpoint-checks'
import { useApiPages } from '@/lib/portal/ui/api'
import { Badge } from '@/lib/portal/ui/badge'
import { Card } from '@/lib/portal/ui/card'
import { EmptyState } from '@/lib/portal/ui/empty-state'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { readableUrl } from '@/lib/portal/ui/readable-url'
import { Segmented } from '@/lib/portal/ui/segmented'
import { Table } from '@/lib/portal/ui/table'
import { useCheckCounts } from './use-check-counts'

const tones = {
  refuses: 'danger',
  unclear: 'warning',
  accepts_anything: 'warning',
  accepts: 'success',
  waiting: 'neutral',
} as const

/** An endpoint that is checked between two pages' requests is on both. */
const eachOnce = (rows: CheckedEndpoint[]) => [...new Map(rows.map((row) => [row.endpoint_id, row])).values()]

function Verdict({ verdict, failures }: CheckedEndpoint) {
  const t = useTranslations()
  return (
    <div className="space-y-2">
      <Badge tone={tones[verdict]}>{t(`switching.verdicts.${verdict}`)}</Badge>
      {failures.map((result) => (
        <div key={result.name} className="text-code max-w-2xl wrap-anywhere">
          <CheckFinding result={result} />
        </div>
      ))}
    </div>
  )
}

function Endpoint(row: CheckedEndpoint) {
  const t = useTranslations('switching')
  return (
    <>
      <Link
        href={`/admin/partners/${row.partner_id}`}
        prefetch={false}
        translate="no"
        className="link font-medium wrap-anywhere"
      >
        {row.partner_name}
      </Link>{' '}
      {row.paused && <Badge icon={null}>{t('paused')}</Badge>}
      <code className="text-muted mt-0.5 line-clamp-2 text-xs wrap-anywhere">{readableUrl(row.url)}</code>
      <div className="mt-2 md:hidden">
        <Verdict {...row} />
      </div>
    </>
  )
}

const checkedAt = ({ checked_at }: CheckedEndpoint) => checked_at && <LocalTime value={checked_at} />

export function CheckList() {
  const t = useTranslations('switching')
  const format = useFormatter()
  const [verdict, setVerdict] = useQueryState('verdict', parseAsStringLiteral(checkVerdicts))
  const counts = useCheckCounts().data
  const query = useApiPages('GET /platform/endpoint-checks', { query: { verdict, limit: 50 } }, { keepPrevious: true })
  const { refetch } = query
  // The list follows the counts, so that it shows the last verdicts of a run too.
  useEffect(() => void (counts && refetch()), [counts, refetch])

  const options = checkVerdicts.map((value) => ({
    value,
    label: `${t(`verdicts.${value}`)}${counts ? ` · ${format.number(counts[value])}` : ''}`,
  }))
  return (
    <Card flush>
      <div className="space-y-2 border-b px-4 py-3 sm:px-5">
        <Segmented
          label={t('verdict')}
          value={verdict ?? 'all'}
          onChange={(value) => setVerdict(value === 'all' ? null : value)}
          options={[{ value: 'all' as const, label: t('all') }, ...options]}
        />
        {verdict && <p className="text-muted text-code">{t(`meanings.${verdict}`)}</p>}
      </div>
      <Table
        label={t('title')}
        query={query}
        rows={eachOnce}
        rowKey={({ endpoint_id }) => endpoint_id}
        onClearFilters={verdict ? () => setVerdict(null) : undefined}
        empty={<EmptyState icon={<Stethoscope />} title={t('emptyTitle')} description={t('emptyText')} />}
        columns={[
          { header: t('endpoint'), className: 'align-top md:w-1/3', cell: (row) => <Endpoint {...row} /> },
          { header: t('verdict'), from: 'md', className: 'align-top', cell: (row) => <Verdict {...row} /> },
          { header: t('checked'), from: 'xl', align: 'right', className: 'align-top', cell: checkedAt },
        ]}
      />
    </Card>
  )
}
