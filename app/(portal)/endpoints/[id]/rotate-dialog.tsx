'use client'

import { KeyRound } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { useState } from 'react'
import { toast } from 'sonner'
import type { Endpoint } from '@/lib/contract/endpoints'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Confirm } from '@/lib/portal/ui/confirm'
import { Field, Select } from '@/lib/portal/ui/field'
import { Notice } from '@/lib/portal/ui/notice'
import { periodMs, periods } from '../../periods'

export function RotateDialog({ endpoint, onRotated }: { endpoint: Endpoint; onRotated: (secret: string) => void }) {
  const t = useTranslations('endpoints.rotate')
  const [chosenSeconds, setChosenSeconds] = useState(periodMs['24h'] / 1000)
  const overlapping = endpoint.previous_secret_expires_at !== null
  const seconds = overlapping ? 0 : chosenSeconds
  const rotate = useApiMutation('POST /endpoints/{id}/rotate-secret', {
    onSuccess({ secret }) {
      onRotated(secret)
      toast.success(t('done'))
    },
  })

  return (
    <Confirm
      title={t('title')}
      description={t(overlapping ? 'duringOverlap' : 'text')}
      action={t(seconds === 0 ? 'confirmNow' : 'confirm')}
      variant={seconds === 0 ? 'danger' : 'primary'}
      onConfirm={() => rotate.mutateAsync({ params: { id: endpoint.id }, body: { overlap_seconds: seconds } })}
      trigger={
        <Button size="sm" icon={<KeyRound />}>
          {t('open')}
        </Button>
      }
    >
      {!overlapping && (
        <Field label={t('overlap')}>
          <Select value={seconds} onChange={(event) => setChosenSeconds(Number(event.target.value))}>
            {periods.map((period) => (
              <option key={period} value={periodMs[period] / 1000}>
                {t(`overlaps.${period}`)}
              </option>
            ))}
            <option value={0}>{t('overlaps.none')}</option>
          </Select>
        </Field>
      )}
      {seconds === 0 && <Notice tone="warning">{t('atOnce')}</Notice>}
    </Confirm>
  )
}
