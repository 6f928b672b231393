'use client'

import { History } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { useState } from 'react'
import type { Endpoint } from '@/lib/contract/endpoints'
import { useApiMutation, useApiQuery } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Dialog, DialogActions } from '@/lib/portal/ui/dialog'
import { Field } from '@/lib/portal/ui/field'
import { MomentInput } from '@/lib/portal/ui/moment-input'
import { Notice } from '@/lib/portal/ui/notice'
import { ProblemNotice } from '@/lib/portal/ui/problem'
import { periodMs, periods } from '../../periods'
import { RecoveryProgress } from './recovery-progress'

export function RecoverDialog({ endpoint }: { endpoint: Endpoint }) {
  const t = useTranslations('endpoints.recover')
  return (
    <Dialog title={t('title')} description={t('text')} trigger={<Button icon={<History />}>{t('open')}</Button>}>
      <Recovery endpoint={endpoint} />
    </Dialog>
  )
}

const wholeMinute = (ms: number) => new Date(ms - (ms % 60_000))
const ago = (ms: number) => wholeMinute(Date.now() - ms)

/** As far back as a week, or the outage, but not into the time before the endpoint, which others have served. */
function suggestSince({ created_at, health }: Endpoint): Date {
  const outage = health.failing_since ? Date.parse(health.failing_since) - periodMs['1h'] : Infinity
  return wholeMinute(Math.max(Date.parse(created_at), Math.min(outage, Date.now() - periodMs['7d'])))
}

function Recovery({ endpoint }: { endpoint: Endpoint }) {
  const t = useTranslations()
  const [moment, setMoment] = useState<Date | null>(() => suggestSince(endpoint))
  const params = { id: endpoint.id }
  const since = moment?.toISOString() ?? ''
  const missed = useApiQuery('GET /endpoints/{id}/recover', { params, query: { since } }, { enabled: since !== '' })
  const recover = useApiMutation('POST /endpoints/{id}/recover')
  const count = missed.data?.count

  if (recover.data) return <RecoveryProgress endpoint={endpoint} since={since} total={recover.data.count} />
  return (
    <div className="space-y-4">
      <Field label={t('endpoints.recover.since')}>
        <MomentInput value={moment} onChange={setMoment} />
      </Field>
      <div className="flex flex-wrap gap-2">
        {periods.map((period) => (
          <Button key={period} size="sm" onClick={() => setMoment(ago(periodMs[period]))}>
            {t(`endpoints.recover.ago.${period}`)}
          </Button>
        ))}
      </div>
      {!missed.error && (
        <Notice role="status" tone={count === 0 ? 'success' : 'info'}>
          {count === undefined
            ? t(since ? 'endpoints.recover.counting' : 'endpoints.recover.chooseMoment')
            : t('endpoints.recover.count', { count })}
        </Notice>
      )}
      {endpoint.paused && <Notice tone="warning">{t('endpoints.paused.waits')}</Notice>}
      <ProblemNotice error={missed.error ?? recover.error} />
      <DialogActions>
        <Button
          variant="primary"
          disabled={!count}
          busy={recover.isPending}
          onClick={() => recover.mutate({ params, body: { since } })}
        >
          {t('endpoints.recover.confirm', { count: count ?? 0 })}
        </Button>
      </DialogActions>
    </div>
  )
}
