'use client'

import { useFormatter, useTranslations } from 'next-intl'
import { Card } from '@/lib/portal/ui/card'
import { Fact, Facts } from '@/lib/portal/ui/facts'
import { richTags } from '@/lib/portal/ui/inline-code'
import { Loaded } from '@/lib/portal/ui/loaded'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Notice } from '@/lib/portal/ui/notice'
import { useSystem } from './use-system'

function useSize() {
  const format = useFormatter()
  return (bytes: number) => {
    const [unit, size] = bytes < 1e6 ? ['kilobyte', 1e3] : bytes < 1e9 ? ['megabyte', 1e6] : ['gigabyte', 1e9]
    return format.number(bytes / size, { style: 'unit', unit, maximumFractionDigits: 1 })
  }
}

export function StorageCard() {
  const t = useTranslations('system.storage')
  const size = useSize()
  return (
    <Card title={t('title')}>
      <Loaded query={useSystem()}>
        {({ database, backups: { daily, last, failure } }) => (
          <>
            {failure && (
              <Notice tone="danger" title={t('failed')} className="mb-4">
                <LocalTime value={failure.at} />: <span lang="en">{failure.message}</span>
              </Notice>
            )}
            <Facts>
              <Fact label={t('database')}>
                {t(database.embedded ? 'embedded' : 'server', { version: database.version })}
              </Fact>
              <Fact label={t('size')}>{size(database.bytes)}</Fact>
              <Fact label={t('daily')}>{t.rich(daily ? 'dailyOn' : 'dailyOff', richTags)}</Fact>
              <Fact label={t('last')}>
                {last ? (
                  <>
                    <LocalTime value={last.taken_at} format="relative" />, {size(last.bytes)}
                    <code translate="no" className="text-code text-muted block">
                      {last.file}
                    </code>
                  </>
                ) : (
                  t('none')
                )}
              </Fact>
            </Facts>
          </>
        )}
      </Loaded>
    </Card>
  )
}
