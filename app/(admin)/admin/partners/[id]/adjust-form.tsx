'use client'

import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import { readWholeNumber } from '@/app/(portal)/lessons/read-whole-number'
import { useBalanceKey } from '@/app/(portal)/lessons/use-balance-key'
import { useDuration } from '@/app/(portal)/lessons/use-duration'
import { MAX_BALANCE_SECONDS } from '@/lib/contract/lesson-limits'
import { limits } from '@/lib/contract/limits'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Field, FieldError, Input } from '@/lib/portal/ui/field'
import { Form, useForm } from '@/lib/portal/ui/form'
import { Segmented } from '@/lib/portal/ui/segmented'

type Props = { partnerId: string; refund?: { sessionId: string; most: number } }

type Amount = { minutes: string; seconds: string }

const totalOf = ({ minutes, seconds }: Amount) =>
  readWholeNumber(minutes.trim() || '0') * 60 + readWholeNumber(seconds.trim() || '0')

export function AdjustForm({ partnerId, refund }: Props) {
  const t = useTranslations('billing.adjust')
  const change = useTranslations('lessons.change')
  const duration = useDuration()
  const key = useBalanceKey()
  const adjust = useApiMutation('POST /platform/partners/{id}/balance/adjustments', {
    onSuccess: ({ balance_seconds }) => toast.success(change('done', { duration: duration(balance_seconds ?? 0) })),
  })

  const form = useForm({
    values: {
      direction: 'add' as 'add' | 'take',
      minutes: refund ? String(Math.floor(refund.most / 60)) : '',
      seconds: refund ? String(refund.most % 60) : '',
      reason: '',
    },
    check({ reason, ...amount }) {
      const total = totalOf(amount)
      const most = refund?.most ?? MAX_BALANCE_SECONDS
      return {
        minutes:
          (Number.isNaN(total) && t('notWhole')) ||
          (total === 0 && t('tooFew')) ||
          (total > most && t('tooMany', { most: duration(most) })),
        reason: !reason.trim() && t('noReason'),
      }
    },
    submit({ direction, reason, ...amount }) {
      const seconds = direction === 'add' ? totalOf(amount) : -totalOf(amount)
      const body = { seconds, reason, idempotency_key: key, session_id: refund?.sessionId }
      return adjust.mutateAsync({ params: { id: partnerId }, body })
    },
  })

  const { direction } = form.values
  const number = { inputMode: 'numeric', autoComplete: 'off', placeholder: '0' } as const
  const directions = (['add', 'take'] as const).map((value) => ({ value, label: t(value) }))
  return (
    <Form form={form} action={t(refund ? 'refund' : direction)}>
      {!refund && (
        <Segmented
          label={t('direction')}
          value={direction}
          onChange={(next) => form.set('direction', next)}
          options={directions}
        />
      )}
      <div className="grid grid-cols-2 gap-3">
        <Field label={change('minutes')}>
          <Input {...number} {...form.bind('minutes')} />
        </Field>
        <Field label={t('seconds')}>
          <Input {...number} {...form.bind('seconds')} />
        </Field>
      </div>
      <FieldError>{form.faultIn('minutes')}</FieldError>
      <Field label={t('reason')} hint={t('reasonHint')} error={form.faultIn('reason')}>
        <Input autoComplete="off" maxLength={limits.textLength} {...form.bind('reason')} />
      </Field>
    </Form>
  )
}
