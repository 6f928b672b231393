'use client'

import { LogIn } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { useProblemText } from '@/lib/portal/ui/problem'

export function OpenPortalButton({ partnerId, label }: { partnerId: string; label?: string }) {
  const t = useTranslations('accounts.console')
  const router = useRouter()
  const problemText = useProblemText()
  const { mutate, isPending } = useApiMutation('PUT /account/partner', { onSuccess: () => router.push('/') })
  const open = () =>
    mutate({ body: { partner_id: partnerId } }, { onError: (error) => toast.error(problemText(error)) })
  return (
    <Button variant="primary" icon={<LogIn />} busy={isPending} onClick={open}>
      {label ?? t('openPortal')}
    </Button>
  )
}
