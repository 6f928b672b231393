'use client'

import { SkipForward } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Confirm } from '@/lib/portal/ui/confirm'

/** `ahead` says that it is not the delivery on the page, but the one that holds it up. */
export function SkipButton({ id, eventId, ahead }: { id: number; eventId: number; ahead?: boolean }) {
  const t = useTranslations('order.skip')
  const skip = useApiMutation('POST /deliveries/{id}/skip', { onSuccess: () => toast.success(t('done')) })
  const event = String(eventId)
  return (
    <Confirm
      title={t('title', { event })}
      description={t('text')}
      action={t('confirm')}
      onConfirm={() => skip.mutateAsync({ params: { id } })}
      trigger={
        <Button size={ahead ? 'sm' : undefined} icon={<SkipForward />}>
          {ahead ? t('openFirst', { event }) : t('open')}
        </Button>
      }
    />
  )
}
