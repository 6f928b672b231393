'use client'

import { History } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { useState } from 'react'
import type { Endpoint } from '@/lib/contract/endpoints'
import { useApiMutation, useApiQuery } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Dialog } from '@/lib/portal/ui/dialog'
import { Field } from '@/lib/portal/ui/field'
import { Form, useForm } from '@/lib/portal/ui/form'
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

/** As far back as a week, the outage or the first missed event, but not before the endpoint: others have served that time. */
function suggestSince({ created_at, health: { failing_since, missed } }: Endpoint) {
  const outage = failing_since ? Date.parse(failing_since) - periodMs['1h'] : Infinity
  const earliest = Math.min(outage, missed ? Date.parse(missed.since) : Infinity, Date.now() - periodMs['7d'])
  return new Date(Math.max(Date.parse(created_at), wholeMinute(earliest).getTime()))
}

function Recovery({ endpoint }: { endpoint: Endpoint }) {
  const t = useTranslations()
  const [moment, setMoment] = useState<Date | null>(() => suggestSince(endpoint))
  const params = { id: endpoint.id }
  const since = moment?.toISOString() ?? ''
  const preview = useApiQuery('GET /endpoints/{id}/recover', { params, query: { since } }, { enabled: since !== '' })
  // An answer that was kept from an earlier opening is out of date.
  const counted = preview.isFetchedAfterMount ? preview.data : undefined
  const recover = useApiMutation('POST /endpoints/{id}/recover')
  const form = useForm({
    values: { since, last_event_id: counted?.last_event_id },
    submit: (body) => recover.mutateAsync({ params, body }),
    after: 'stay',
  })

  if (form.result) return <RecoveryProgress endpoint={endpoint} range={form.sent!} total={form.result.count} />
  const count = counted?.count
  return (
    <Form form={form} action={t('endpoints.recover.confirm', { count: count ?? 0 })} disabled={!count}>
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
      {!preview.error && (
        <Notice role="status" tone={count === 0 ? 'success' : 'info'}>
          {count === undefined
            ? t(since ? 'endpoints.recover.counting' : 'endpoints.recover.chooseMoment')
            : t('endpoints.recover.count', { count })}
        </Notice>
      )}
      {moment && moment < new Date(endpoint.created_at) && (
        <Notice tone="warning">{t('endpoints.recover.beforeEndpoint')}</Notice>
      )}
      {endpoint.paused && <Notice tone="warning">{t('endpoints.paused.waits')}</Notice>}
      <ProblemNotice error={preview.error} />
    </Form>
  )
}
