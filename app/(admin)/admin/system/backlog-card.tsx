'use client'

import { useFormatter, useTranslations } from 'next-intl'
import { Card } from '@/lib/portal/ui/card'
import { Loaded } from '@/lib/portal/ui/loaded'
import { DelayTotal, Total } from '../totals'
import { useSystem } from './use-system'

export function BacklogCard() {
  const t = useTranslations('system.backlog')
  const format = useFormatter()
  return (
    <Card flush>
      <Loaded query={useSystem()}>
        {({ backlog }) => (
          <dl className="bg-line grid gap-px sm:grid-cols-3">
            <Total label={t('pending')} value={format.number(backlog.pending)} />
            <DelayTotal label={t('oldestDue')} seconds={backlog.oldest_due_seconds} />
            <Total label={t('failing')} value={format.number(backlog.failing_endpoints)} />
          </dl>
        )}
      </Loaded>
    </Card>
  )
}
