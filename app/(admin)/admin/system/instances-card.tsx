'use client'

import { useTranslations } from 'next-intl'
import type { System } from '@/lib/contract/operations/system'
import { Badge } from '@/lib/portal/ui/badge'
import { Card } from '@/lib/portal/ui/card'
import { richTags } from '@/lib/portal/ui/inline-code'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Notice } from '@/lib/portal/ui/notice'
import { Table } from '@/lib/portal/ui/table'
import { useSystem } from './use-system'

type Instance = System['instances'][number]

export function InstancesCard() {
  const t = useTranslations('system.instances')
  const query = useSystem()
  const fallback = query.data?.instances.find(({ fallback, lost }) => fallback && !lost)?.fallback
  return (
    <Card flush title={t('title')} description={t('description')}>
      {fallback && (
        <Notice tone="warning" title={t('fallbackTitle')} className="m-3">
          {t.rich(`fallback.${fallback}`, richTags)}
        </Notice>
      )}
      <Table
        label={t('title')}
        query={query}
        rows={({ instances }) => instances}
        rowKey={({ id }) => id}
        empty={null}
        columns={[
          { header: t('instance'), cell: (instance) => <Name {...instance} /> },
          { header: t('engine'), from: 'sm', cell: ({ engine }) => t(`engines.${engine}`) },
          { header: t('started'), from: 'md', cell: ({ started_at }) => <LocalTime value={started_at} /> },
          { header: t('seen'), from: 'lg', cell: ({ seen_at }) => <LocalTime value={seen_at} /> },
          { header: t('state'), cell: (instance) => <State {...instance} /> },
        ]}
      />
    </Card>
  )
}

function Name({ host, version, node_version }: Instance) {
  const t = useTranslations('system.instances')
  return (
    <div className="wrap-anywhere">
      <code translate="no" className="text-code font-semibold">
        {host}
      </code>
      <p className="text-muted">{t('versions', { version, node: node_version })}</p>
    </div>
  )
}

function State({ lost, fallback }: Instance) {
  const t = useTranslations('system.instances')
  if (lost) return <Badge tone="danger">{t('lost')}</Badge>
  return fallback ? <Badge tone="warning">{t('alone')}</Badge> : <Badge tone="success">{t('running')}</Badge>
}
