'use client'

import { RotateCw } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import type { Delivery } from '@/lib/contract/deliveries'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { useProblemText } from '@/lib/portal/ui/problem'
import { useEndpoints } from '../../endpoints/use-endpoints'
import { heldUntilOf } from '../held-until'

export function ResendButton({ delivery }: { delivery: Delivery }) {
  const { id, status, endpoint_id, blocked_by } = delivery
  const t = useTranslations('deliveries.resend')
  const problemText = useProblemText()
  const resend = useApiMutation('POST /deliveries/{id}/resend', { onSuccess: () => toast.success(t('queued')) })
  const endpoint = useEndpoints().data?.data.find((each) => each.id === endpoint_id)
  if (!endpoint) return null
  // It would not go now: a resend waits out a pause, a hold and its turn.
  if (status === 'pending' && (endpoint.paused || heldUntilOf(delivery, endpoint) || blocked_by)) return null
  return (
    <Button
      variant={status === 'delivered' ? 'secondary' : 'primary'}
      icon={<RotateCw />}
      busy={resend.isPending}
      onClick={() => resend.mutate({ params: { id } }, { onError: (error) => toast.error(problemText(error)) })}
    >
      {t(status === 'pending' ? 'now' : 'again')}
    </Button>
  )
}
