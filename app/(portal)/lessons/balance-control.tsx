'use client'

import { Pencil, Plus } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import { balanceEvents, type SecondsLeft } from '@/lib/metering/balance/balance-rules'
import { MAX_BALANCE_SECONDS } from '@/lib/contract/lesson-limits'
import type { Balance } from '@/lib/contract/lessons'
import { limits } from '@/lib/contract/limits'
import { useApiMutation, useApiQuery } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Dialog } from '@/lib/portal/ui/dialog'
import { Field, Input } from '@/lib/portal/ui/field'
import { Form, useForm } from '@/lib/portal/ui/form'
import { richTags } from '@/lib/portal/ui/inline-code'
import { Loaded } from '@/lib/portal/ui/loaded'
import { Notice } from '@/lib/portal/ui/notice'
import { Can } from '@/lib/portal/ui/role'
import { BalanceFigure } from './balance-figure'
import { readWholeNumber } from './read-whole-number'
import { useBalanceKey } from './use-balance-key'
import { useDuration } from './use-duration'

const MOST_MINUTES = Math.floor(MAX_BALANCE_SECONDS / 60)

const secondsIn = (minutes: string) => readWholeNumber(minutes) * 60

type Change = { partnerId: string; kind: 'set' | 'topUp'; left: SecondsLeft }

/** The operator's view of a partner's balance, where it can be set and topped up. */
export function BalanceControl({ partnerId }: { partnerId: string }) {
  const t = useTranslations('lessons.balance')
  const input = { params: { id: partnerId } }
  const query = useApiQuery('GET /platform/partners/{id}/balance', input, { refetchInterval: 5000 })
  const left = query.data?.balance_seconds
  const actions = left !== undefined && (
    <Can permission="platform.manage">
      <ChangeDialog kind="set" partnerId={partnerId} left={left} />
      {left !== null && <ChangeDialog kind="topUp" partnerId={partnerId} left={left} />}
    </Can>
  )
  return (
    <Card title={t('title')} actions={actions}>
      <Loaded query={query}>{(balance) => <BalanceFigure balance={balance} />}</Loaded>
    </Card>
  )
}

function ChangeDialog(change: Change) {
  const t = useTranslations('lessons.change')
  const { kind } = change
  const trigger = (
    <Button size="sm" icon={kind === 'set' ? <Pencil /> : <Plus />}>
      {t(kind)}
    </Button>
  )
  return (
    <Dialog trigger={trigger} title={t(kind)} description={t(`${kind}Text`)}>
      <ChangeForm {...change} />
    </Dialog>
  )
}

function ChangeForm({ partnerId, kind, left }: Change) {
  const t = useTranslations('lessons.change')
  const adjust = useTranslations('billing.adjust')
  const duration = useDuration()
  const key = useBalanceKey()

  const onSuccess = ({ balance_seconds }: Balance) =>
    toast.success(t('done', { duration: duration(balance_seconds ?? 0) }))
  const set = useApiMutation('PUT /platform/partners/{id}/balance', { onSuccess })
  const topUp = useApiMutation('POST /platform/partners/{id}/balance/top-ups', { onSuccess })

  const faultIn = (seconds: number) =>
    (Number.isNaN(seconds) && t('notWhole')) ||
    (kind === 'topUp' && seconds === 0 && t('tooFew')) ||
    (seconds > MAX_BALANCE_SECONDS && t('tooMany', { most: MOST_MINUTES }))

  const form = useForm({
    values: { minutes: '', reason: '' },
    check: ({ minutes }) => ({ minutes: faultIn(secondsIn(minutes)) }),
    submit({ minutes, reason }) {
      const params = { id: partnerId }
      const body = { seconds: secondsIn(minutes), reason: reason.trim() || null }
      if (kind === 'set') return set.mutateAsync({ params, body })
      return topUp.mutateAsync({ params, body: { ...body, idempotency_key: key } })
    },
  })
  const seconds = secondsIn(form.values.minutes)
  const valid = !faultIn(seconds)
  const events = valid && kind === 'set' ? balanceEvents(left, seconds).map(({ type }) => type) : []

  return (
    <Form form={form} action={t(kind)}>
      <Field
        label={t('minutes')}
        error={form.faultIn('minutes')}
        hint={valid && seconds >= 3600 && t('preview', { duration: duration(seconds) })}
      >
        <Input inputMode="numeric" autoComplete="off" {...form.bind('minutes')} />
      </Field>
      <Field label={adjust('reason')} hint={adjust('reasonHint')} optional>
        <Input autoComplete="off" maxLength={limits.textLength} {...form.bind('reason')} />
      </Field>
      {events.length > 0 && (
        <Notice tone="warning">{t.rich('willSend', { ...richTags, events: events.join(', ') })}</Notice>
      )}
    </Form>
  )
}
