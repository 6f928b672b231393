'use client'

import { RotateCw } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import type { Delivery } from '@/lib/contract/deliveries'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { useProblemText } from '@/lib/portal/ui/problem'
import { useEndpoints } from '../../endpoints/use-endpoints'

export function ResendButton({ delivery: { id, status, endpoint_id } }: { delivery: Delivery }) {
  const t = useTranslations('deliveries.resend')
  const problemText = useProblemText()
  const resend = useApiMutation('POST /deliveries/{id}/resend', { onSuccess: () => toast.success(t('queued')) })
  const hasEndpoint = useEndpoints().data?.data.some((endpoint) => endpoint.id === endpoint_id)
  if (status === 'cancelled' || !hasEndpoint) return null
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
