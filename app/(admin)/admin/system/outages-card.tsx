'use client'

import { CircleCheck } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { useDuration } from '@/app/(portal)/lessons/use-duration'
import { Card } from '@/lib/portal/ui/card'
import { EmptyState } from '@/lib/portal/ui/empty-state'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Table } from '@/lib/portal/ui/table'
import { useSystem } from './use-system'

export function OutagesCard() {
  const t = useTranslations('system.outages')
  const duration = useDuration()
  return (
    <Card flush title={t('title')} description={t('description')}>
      <Table
        label={t('title')}
        query={useSystem()}
        rows={({ outages }) => outages}
        rowKey={({ started_at, ended_at }) => started_at + ended_at}
        empty={<EmptyState icon={<CircleCheck />} title={t('empty')} />}
        columns={[
          { header: t('from'), cell: ({ started_at }) => <LocalTime value={started_at} /> },
          { header: t('until'), from: 'sm', cell: ({ ended_at }) => <LocalTime value={ended_at} /> },
          {
            header: t('length'),
            cell: ({ started_at, ended_at }) =>
              duration(Math.round((Date.parse(ended_at) - Date.parse(started_at)) / 1000)),
          },
        ]}
      />
    </Card>
  )
}
