'use client'

import { RotateCw } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import type { Delivery } from '@/lib/contract/deliveries'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { useProblemText } from '@/lib/portal/ui/problem'

export function ResendButton({ delivery: { id, status } }: { delivery: Delivery }) {
  const t = useTranslations('deliveries.resend')
  const problemText = useProblemText()
  const resend = useApiMutation('POST /deliveries/{id}/resend', { onSuccess: () => toast.success(t('queued')) })
  if (status === 'cancelled') return null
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
