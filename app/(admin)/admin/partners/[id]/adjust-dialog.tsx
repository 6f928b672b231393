'use client'

import { Diff, Undo2 } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { useState } from 'react'
import { useDuration } from '@/app/(portal)/lessons/use-duration'
import { limits } from '@/lib/contract/limits'
import type { LedgerEntry, LessonEntry } from '@/lib/contract/ledger'
import { useApiQuery } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Dialog } from '@/lib/portal/ui/dialog'
import { richTags } from '@/lib/portal/ui/inline-code'
import { Loaded } from '@/lib/portal/ui/loaded'
import { Notice } from '@/lib/portal/ui/notice'
import { AdjustForm } from './adjust-form'

export function AdjustDialog({ partnerId }: { partnerId: string }) {
  const t = useTranslations('billing.adjust')
  const balance = useApiQuery('GET /platform/partners/{id}/balance', { params: { id: partnerId } }).data
  if (typeof balance?.balance_seconds !== 'number') return null
  const trigger = (
    <Button size="sm" icon={<Diff />}>
      {t('title')}
    </Button>
  )
  return (
    <Dialog trigger={trigger} title={t('title')} description={t('text')}>
      <AdjustForm partnerId={partnerId} />
    </Dialog>
  )
}

type Refund = { partnerId: string; entry: LessonEntry }

export function RefundDialog({ onOpenChange, ...refund }: Refund & { onOpenChange: (open: boolean) => void }) {
  const t = useTranslations('billing.adjust')
  const duration = useDuration()
  const { external_id, lesson_id, seconds } = refund.entry
  const trigger = (
    <Button size="sm" icon={<Undo2 />}>
      {t('refund')}
    </Button>
  )
  const text = t.rich('refundText', { ...richTags, lesson: external_id || lesson_id, charged: duration(-seconds) })
  return (
    <Dialog trigger={trigger} title={t('refundTitle')} description={text} onOpenChange={onOpenChange}>
      <RefundForm {...refund} />
    </Dialog>
  )
}

function RefundForm({ partnerId, entry: { session_id } }: Refund) {
  const input = { params: { id: partnerId }, query: { session_id, limit: limits.listItems } }
  const query = useApiQuery('GET /platform/partners/{id}/ledger', input)
  return (
    <Loaded query={{ ...query, data: query.isFetchedAfterMount ? query.data : undefined }}>
      {({ data }) => <RefundOfRest partnerId={partnerId} sessionId={session_id} entries={data} />}
    </Loaded>
  )
}

function RefundOfRest({
  partnerId,
  sessionId,
  entries,
}: {
  partnerId: string
  sessionId: string
  entries: LedgerEntry[]
}) {
  const t = useTranslations('billing.adjust')
  // Worked out once: after a lost answer, the second press must ask for the same amount.
  const [most] = useState(() => -entries.reduce((sum, { seconds }) => sum + seconds, 0))
  if (most <= 0) return <Notice>{t('refunded')}</Notice>
  return <AdjustForm partnerId={partnerId} refund={{ sessionId, most }} />
}
