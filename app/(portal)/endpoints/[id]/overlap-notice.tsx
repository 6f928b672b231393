'use client'

import { Clock } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { useState } from 'react'
import { toast } from 'sonner'
import type { Endpoint } from '@/lib/contract/endpoints'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Confirm } from '@/lib/portal/ui/confirm'
import { Dialog } from '@/lib/portal/ui/dialog'
import { Field, Select } from '@/lib/portal/ui/field'
import { Form, useForm } from '@/lib/portal/ui/form'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Notice } from '@/lib/portal/ui/notice'
import { periodMs, periods } from '../../periods'

/** Says until when the previous secret works, and whether the receiver still needs it. */
export function OverlapNotice({ endpoint }: { endpoint: Endpoint }) {
  const t = useTranslations('rotation')
  const { id, previous_secret_expires_at: end, uses_old_secret: needed } = endpoint
  const setOverlap = useApiMutation('PUT /endpoints/{id}/overlap', { onSuccess: () => toast.success(t('end.done')) })
  if (!end) return null
  const actions = (
    <>
      <Dialog title={t('lengthen.title')} trigger={<Button size="sm">{t('lengthen.open')}</Button>}>
        <LengthenForm id={id} end={end} />
      </Dialog>
      <Confirm
        trigger={<Button size="sm">{t('end.open')}</Button>}
        title={t('end.title')}
        description={t('end.text')}
        action={t('end.confirm')}
        onConfirm={() => setOverlap.mutateAsync({ params: { id }, body: { overlap_seconds: 0 } })}
      >
        {needed && <Notice tone="warning">{t('end.stillNeeded')}</Notice>}
      </Confirm>
    </>
  )
  return (
    <Notice {...(needed ? { tone: 'warning', title: t('stillOld') } : { icon: <Clock /> })} action={actions}>
      {t.rich('until', { until: () => <LocalTime value={end} /> })}
    </Notice>
  )
}

function LengthenForm({ id, end }: { id: string; end: string }) {
  const t = useTranslations('rotation.lengthen')
  const [leftMs] = useState(() => Date.parse(end) - Date.now())
  const longer = periods.filter((period) => periodMs[period] > leftMs || period === periods.at(-1))
  const setOverlap = useApiMutation('PUT /endpoints/{id}/overlap', { onSuccess: () => toast.success(t('done')) })
  // The period that was chosen a moment ago would add only that moment.
  const suggested = longer.find((period) => periodMs[period] > 2 * leftMs) ?? longer.at(-1)!
  const form = useForm({
    values: { seconds: String(periodMs[suggested] / 1000) },
    submit: ({ seconds }) => setOverlap.mutateAsync({ params: { id }, body: { overlap_seconds: Number(seconds) } }),
  })
  return (
    <Form form={form} action={t('confirm')}>
      <Field label={t('label')}>
        <Select {...form.bind('seconds')}>
          {longer.map((period) => (
            <option key={period} value={periodMs[period] / 1000}>
              {t(`periods.${period}`)}
            </option>
          ))}
        </Select>
      </Field>
    </Form>
  )
}
