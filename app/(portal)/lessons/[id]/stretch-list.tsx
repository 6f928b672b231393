import { useTranslations } from 'next-intl'
import type { Stretch } from '@/lib/contract/lessons'
import { Card } from '@/lib/portal/ui/card'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Table } from '@/lib/portal/ui/table'
import { useDuration } from '../use-duration'
import { StretchKind } from './stretch-look'

export function StretchList({ stretches }: { stretches: Stretch[] }) {
  const t = useTranslations('lessons')
  const duration = useDuration()
  const what = ({ kind, mode, people }: Stretch) => (
    <>
      <StretchKind kind={kind} />
      {kind === 'counted' && (
        <span className="text-muted block pl-5 text-xs">
          {t('session.people', { people })} · {t(`mode.${mode}`)}
        </span>
      )}
    </>
  )
  return (
    <Card flush title={t('session.stretches')}>
      <Table
        label={t('session.stretches')}
        query={{ data: stretches, error: null, refetch() {} }}
        rows={(rows) => rows}
        rowKey={({ from }) => from}
        empty={null}
        columns={[
          { header: t('session.time'), cell: ({ from }) => <LocalTime value={from} format="time" /> },
          { header: t('session.what'), cell: what },
          {
            header: t('session.length'),
            align: 'right',
            cell: ({ seconds }) => duration(seconds),
            className: 'whitespace-nowrap tabular-nums',
          },
        ]}
      />
    </Card>
  )
}
