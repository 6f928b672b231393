'use client'

import { useNow, useTranslations } from 'next-intl'
import { useDuration } from '@/app/(portal)/lessons/use-duration'
import type { System } from '@/lib/contract/operations/system'
import { Badge } from '@/lib/portal/ui/badge'
import { Card } from '@/lib/portal/ui/card'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Table } from '@/lib/portal/ui/table'
import { useSystem } from './use-system'

/** A report may be half a minute old, so only a run that is older than this is known to be a long one. */
const LONG_RUN_MS = 60_000

export function JobsCard() {
  const t = useTranslations('system.jobs')
  const duration = useDuration()
  const ms = (count: number) => t('ms', { count })
  return (
    <Card flush title={t('title')} description={t('description')}>
      <Table
        label={t('title')}
        query={useSystem()}
        rows={({ jobs }) => jobs}
        rowKey={({ name }) => name}
        empty={null}
        columns={[
          {
            header: t('job'),
            cell: ({ name }) => (
              <code translate="no" className="text-code">
                {name}
              </code>
            ),
          },
          {
            header: t('every'),
            from: 'md',
            cell: ({ every_seconds: seconds }) => (seconds < 1 ? ms(seconds * 1000) : duration(seconds)),
          },
          { header: t('took'), from: 'sm', cell: ({ last_run }) => last_run && ms(last_run.duration_ms) },
          { header: t('lastRun'), cell: (job) => <LastRun {...job} /> },
        ]}
      />
    </Card>
  )
}

function LastRun({ last_run: run, running_since: since }: System['jobs'][number]) {
  const t = useTranslations('system.jobs')
  const now = useNow({ updateInterval: 10_000 })
  const long = since && now.getTime() - Date.parse(since) > LONG_RUN_MS
  const underWay = !run?.failed && (long || !run)
  const at = underWay ? since : run?.ended_at
  return (
    <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
      <Badge tone={underWay ? 'info' : run?.failed ? 'danger' : 'success'}>
        {t(underWay ? 'runningSince' : run?.failed ? 'failed' : 'done')}
      </Badge>
      {at && <LocalTime value={at} />}
      {run?.failed && <span className="text-muted wrap-anywhere">{t('seeLog', { host: run.host })}</span>}
    </div>
  )
}
