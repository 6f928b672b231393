'use client'

import { Pencil, Plus } from 'lucide-react'
import { nanoid } from 'nanoid'
import { useTranslations } from 'next-intl'
import { type FormEvent, useState } from 'react'
import { toast } from 'sonner'
import { balanceEvents, type SecondsLeft } from '@/lib/metering/balance/balance-rules'
import { MAX_BALANCE_SECONDS } from '@/lib/contract/lesson-limits'
import type { Balance } from '@/lib/contract/lessons'
import { limits } from '@/lib/contract/limits'
import { useApiMutation, useApiQuery } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Dialog, DialogActions } from '@/lib/portal/ui/dialog'
import { Field, Input } from '@/lib/portal/ui/field'
import { richTags } from '@/lib/portal/ui/inline-code'
import { Loaded } from '@/lib/portal/ui/loaded'
import { Notice } from '@/lib/portal/ui/notice'
import { ProblemNotice } from '@/lib/portal/ui/problem'
import { BalanceFigure } from './balance-figure'
import { readWholeNumber } from './read-whole-number'
import { useDuration } from './use-duration'

const MOST_MINUTES = Math.floor(MAX_BALANCE_SECONDS / 60)

type Change = { partnerId: string; kind: 'set' | 'topUp'; left: SecondsLeft }

/** The operator's view of a partner's balance, where it can be set and topped up. */
export function BalanceControl({ partnerId }: { partnerId: string }) {
  const t = useTranslations('lessons.balance')
  const input = { params: { id: partnerId } }
  const query = useApiQuery('GET /platform/partners/{id}/balance', input, { refetchInterval: 5000 })
  const left = query.data?.balance_seconds
  const actions = left !== undefined && (
    <>
      <ChangeDialog kind="set" partnerId={partnerId} left={left} />
      {left !== null && <ChangeDialog kind="topUp" partnerId={partnerId} left={left} />}
    </>
  )
  return (
    <Card title={t('title')} actions={actions}>
      <Loaded query={query}>{(balance) => <BalanceFigure balance={balance} />}</Loaded>
    </Card>
  )
}

function ChangeDialog(change: Change) {
  const t = useTranslations('lessons.change')
  const [open, setOpen] = useState(false)
  const { kind } = change
  const trigger = (
    <Button size="sm" icon={kind === 'set' ? <Pencil /> : <Plus />}>
      {t(kind)}
    </Button>
  )
  return (
    <Dialog open={open} onOpenChange={setOpen} trigger={trigger} title={t(kind)} description={t(`${kind}Text`)}>
      <ChangeForm {...change} onDone={() => setOpen(false)} />
    </Dialog>
  )
}

function ChangeForm({ partnerId, kind, left, onDone }: Change & { onDone: () => void }) {
  const t = useTranslations('lessons.change')
  const adjust = useTranslations('billing.adjust')
  const duration = useDuration()
  const [typed, setTyped] = useState('')
  const [why, setWhy] = useState('')
  const [submitted, setSubmitted] = useState(false)
  // One key for the form, so that pressing again after a lost answer does not add twice.
  const [key] = useState(() => `console-${nanoid()}`)

  const onSuccess = ({ balance_seconds }: Balance) => {
    toast.success(t('done', { duration: duration(balance_seconds ?? 0) }))
    onDone()
  }
  const set = useApiMutation('PUT /platform/partners/{id}/balance', { onSuccess })
  const topUp = useApiMutation('POST /platform/partners/{id}/balance/top-ups', { onSuccess })

  const seconds = readWholeNumber(typed) * 60
  const fault =
    (Number.isNaN(seconds) && t('notWhole')) ||
    (kind === 'topUp' && seconds === 0 && t('tooFew')) ||
    (seconds > MAX_BALANCE_SECONDS && t('tooMany', { most: MOST_MINUTES }))
  const events = fault || kind === 'topUp' ? [] : balanceEvents(left, seconds).map(({ type }) => type)

  function submit(event: FormEvent) {
    event.preventDefault()
    setSubmitted(true)
    if (fault) return
    const params = { id: partnerId }
    const body = { seconds, reason: why.trim() || null }
    if (kind === 'set') set.mutate({ params, body })
    else topUp.mutate({ params, body: { ...body, idempotency_key: key } })
  }

  return (
    <form onSubmit={submit} className="space-y-4">
      <Field
        label={t('minutes')}
        error={submitted && fault}
        hint={!fault && seconds >= 3600 && t('preview', { duration: duration(seconds) })}
      >
        <Input inputMode="numeric" autoComplete="off" value={typed} onChange={({ target }) => setTyped(target.value)} />
      </Field>
      <Field label={adjust('reason')} hint={adjust('reasonHint')} optional>
        <Input
          autoComplete="off"
          maxLength={limits.textLength}
          value={why}
          onChange={({ target }) => setWhy(target.value)}
        />
      </Field>
      {events.length > 0 && (
        <Notice tone="warning">{t.rich('willSend', { ...richTags, events: events.join(', ') })}</Notice>
      )}
      <ProblemNotice error={set.error ?? topUp.error} />
      <DialogActions>
        <Button type="submit" variant="primary" busy={set.isPending || topUp.isPending}>
          {t(kind)}
        </Button>
      </DialogActions>
    </form>
  )
}
