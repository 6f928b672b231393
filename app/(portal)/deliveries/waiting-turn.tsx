'use client'

import { ListOrdered } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { Delivery } from '@/lib/contract/deliveries'
import { Can } from '@/lib/portal/ui/role'
import { linkTo } from '@/lib/portal/ui/text-link'
import { SkipButton } from './skip-button'

type Props = { delivery: Delivery; first: NonNullable<Delivery['blocked_by']> }

export function WaitingTurn({ delivery: { waiting_for, endpoint_id }, first }: Props) {
  const t = useTranslations('order')
  const toFirst = linkTo(`/deliveries/${first.delivery_id}`)
  const isNext = waiting_for === first.event_id
  const ahead = isNext ? toFirst : linkTo(`/deliveries?endpoint_id=${endpoint_id}&q=${waiting_for}`)
  return (
    <>
      <ListOrdered />
      <div className="min-w-0 space-y-2">
        <p>
          {t.rich('waiting', { event: String(waiting_for), ahead })}{' '}
          {!isNext && t.rich('blocked', { event: String(first.event_id), first: toFirst })}
        </p>
        <Can permission="webhooks.manage">
          {/* The key closes an open question once another event is first, so that it is not skipped instead. */}
          <SkipButton ahead key={first.delivery_id} id={first.delivery_id} eventId={first.event_id} />
        </Can>
      </div>
    </>
  )
}
