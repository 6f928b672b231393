'use client'

import { nanoid } from 'nanoid'
import { useTranslations } from 'next-intl'
import { useState } from 'react'
import { toast } from 'sonner'
import { Form } from '@/app/(auth)/form'
import { readWholeNumber } from '@/app/(portal)/lessons/read-whole-number'
import { useDuration } from '@/app/(portal)/lessons/use-duration'
import { MAX_BALANCE_SECONDS } from '@/lib/contract/lesson-limits'
import { limits } from '@/lib/contract/limits'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { DialogActions } from '@/lib/portal/ui/dialog'
import { Field, FieldError, Input } from '@/lib/portal/ui/field'
import { ProblemNotice } from '@/lib/portal/ui/problem'
import { Segmented } from '@/lib/portal/ui/segmented'

type Props = { partnerId: string; refund?: { sessionId: string; most: number }; onDone: () => void }

export function AdjustForm({ partnerId, refund, onDone }: Props) {
  const t = useTranslations('billing.adjust')
  const change = useTranslations('lessons.change')
  const duration = useDuration()
  const [direction, setDirection] = useState<'add' | 'take'>('add')
  const [faults, setFaults] = useState<{ amount?: string | false; reason?: string | false }>({})
  // One key for the form, so that pressing again after a lost answer does not adjust twice.
  const [key] = useState(() => `console-${nanoid()}`)
  const { mutate, error, isPending } = useApiMutation('POST /platform/partners/{id}/balance/adjustments', {
    onSuccess({ balance_seconds }) {
      toast.success(change('done', { duration: duration(balance_seconds ?? 0) }))
      onDone()
    },
  })

  function submit({ minutes, seconds, reason }: Record<'minutes' | 'seconds' | 'reason', string>) {
    const total = readWholeNumber(minutes.trim() || '0') * 60 + readWholeNumber(seconds.trim() || '0')
    const most = refund?.most ?? MAX_BALANCE_SECONDS
    const found = {
      amount:
        (Number.isNaN(total) && t('notWhole')) ||
        (total === 0 && t('tooFew')) ||
        (total > most && t('tooMany', { most: duration(most) })),
      reason: !reason.trim() && t('noReason'),
    }
    setFaults(found)
    if (found.amount || found.reason) return
    const signed = direction === 'add' ? total : -total
    const body = { seconds: signed, reason, idempotency_key: key, session_id: refund?.sessionId }
    mutate({ params: { id: partnerId }, body })
  }

  const number = { inputMode: 'numeric', autoComplete: 'off', placeholder: '0' } as const
  const directions = (['add', 'take'] as const).map((value) => ({ value, label: t(value) }))
  return (
    <Form onValues={submit}>
      {!refund && <Segmented label={t('direction')} value={direction} onChange={setDirection} options={directions} />}
      <div className="grid grid-cols-2 gap-3">
        <Field label={change('minutes')}>
          <Input {...number} name="minutes" defaultValue={refund && Math.floor(refund.most / 60)} />
        </Field>
        <Field label={t('seconds')}>
          <Input {...number} name="seconds" defaultValue={refund && refund.most % 60} />
        </Field>
      </div>
      <FieldError>{faults.amount}</FieldError>
      <Field label={t('reason')} hint={t('reasonHint')} error={faults.reason}>
        <Input name="reason" autoComplete="off" maxLength={limits.textLength} />
      </Field>
      <ProblemNotice error={error} />
      <DialogActions>
        <Button type="submit" variant="primary" busy={isPending}>
          {t(refund ? 'refund' : direction)}
        </Button>
      </DialogActions>
    </Form>
  )
}
