'use client'

import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import { useApiMutation, useApiQuery } from '@/lib/portal/ui/api'
import { Card } from '@/lib/portal/ui/card'
import { Form, useForm } from '@/lib/portal/ui/form'
import { Loaded } from '@/lib/portal/ui/loaded'
import { Notice } from '@/lib/portal/ui/notice'
import { TimeZoneSelect } from '../billing/time-zone-select'

export function TimeZoneCard({ readOnly }: { readOnly: boolean }) {
  const t = useTranslations('billing.zone')
  const query = useApiQuery('GET /billing', {}, { refetchInterval: 5000 })
  return (
    <Card id="time-zone" title={t('title')} description={t('description')}>
      <Loaded query={query}>{({ time_zone }) => <TimeZoneForm saved={time_zone} readOnly={readOnly} />}</Loaded>
    </Card>
  )
}

function TimeZoneForm({ saved, readOnly }: { saved: string; readOnly: boolean }) {
  const t = useTranslations('billing.zone')
  const common = useTranslations('common')
  const save = useApiMutation('PUT /billing/time-zone', { onSuccess: () => toast.success(common('saved')) })
  const form = useForm({
    values: { time_zone: saved },
    submit: async (_, { time_zone }) => time_zone && save.mutateAsync({ body: { time_zone } }),
  })
  return (
    <Form form={form} action={readOnly ? undefined : t('save')}>
      <TimeZoneSelect className="max-w-72" disabled={readOnly} {...form.bind('time_zone')} />
      {readOnly && <p className="text-muted">{t('readOnly')}</p>}
      {form.values.time_zone !== saved && <Notice tone="warning">{t('moves')}</Notice>}
    </Form>
  )
}
