'use client'

import { KeyRound } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { useState } from 'react'
import { toast } from 'sonner'
import type { Endpoint } from '@/lib/contract/endpoints'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Dialog } from '@/lib/portal/ui/dialog'
import { Field, Select } from '@/lib/portal/ui/field'
import { Form, useForm } from '@/lib/portal/ui/form'
import { Notice } from '@/lib/portal/ui/notice'
import { periodMs, periods } from '../../periods'
import type { Secret } from '../secret-field'

type Props = { endpoint: Endpoint; onRotated: (secret: Secret) => void }

export function RotateDialog(props: Props) {
  const t = useTranslations('endpoints.rotate')
  const trigger = (
    <Button size="sm" icon={<KeyRound />}>
      {t('open')}
    </Button>
  )
  return (
    <Dialog title={t('title')} trigger={trigger}>
      <Rotation {...props} />
    </Dialog>
  )
}

/** If the secret changes while this is open, our answer was lost or someone else was quicker: once is enough. */
function Rotation(props: Props) {
  const [atOpening] = useState(props.endpoint.secret_version)
  return props.endpoint.secret_version > atOpening ? <AlreadyRotated {...props} /> : <RotateForm {...props} />
}

function AlreadyRotated({ endpoint: { id, secret_version }, onRotated }: Props) {
  const t = useTranslations('endpoints.rotate')
  const reveal = useApiMutation('GET /endpoints/{id}/secret')
  const form = useForm({
    values: {},
    submit: async () => onRotated({ ...(await reveal.mutateAsync({ params: { id } })), secret_version }),
  })
  return (
    <Form form={form} action={t('reveal')}>
      <Notice role="status">{t('already')}</Notice>
    </Form>
  )
}

function RotateForm({ endpoint, onRotated }: Props) {
  const t = useTranslations('endpoints.rotate')
  const { id, secret_version } = endpoint
  const overlapping = endpoint.previous_secret_expires_at !== null
  const rotate = useApiMutation('POST /endpoints/{id}/rotate-secret')
  const form = useForm({
    values: { seconds: String(overlapping ? 0 : periodMs['24h'] / 1000) },
    async submit({ seconds }) {
      const { secret } = await rotate.mutateAsync({ params: { id }, body: { overlap_seconds: Number(seconds) } })
      onRotated({ secret, secret_version: secret_version + 1 })
      toast.success(t('done'))
    },
  })
  const atOnce = form.values.seconds === '0'
  return (
    <Form form={form} action={t(atOnce ? 'confirmNow' : 'confirm')} variant={atOnce ? 'danger' : 'primary'}>
      <p className="text-muted">{t(overlapping ? 'duringOverlap' : 'text')}</p>
      {!overlapping && (
        <Field label={t('overlap')}>
          <Select {...form.bind('seconds')}>
            {periods.map((period) => (
              <option key={period} value={periodMs[period] / 1000}>
                {t(`overlaps.${period}`)}
              </option>
            ))}
            <option value={0}>{t('overlaps.none')}</option>
          </Select>
        </Field>
      )}
      {atOnce && <Notice tone="warning">{t('atOnce')}</Notice>}
    </Form>
  )
}
