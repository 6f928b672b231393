'use client'

import { Pause, Play } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import type { Endpoint } from '@/lib/contract/endpoints'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { useProblemText } from '@/lib/portal/ui/problem'

export function PauseButton({ endpoint: { id, paused } }: { endpoint: Endpoint }) {
  const t = useTranslations('endpoints')
  const problemText = useProblemText()
  const update = useApiMutation('PATCH /endpoints/{id}')
  const toggle = () =>
    update.mutate(
      { params: { id }, body: { paused: !paused } },
      { onError: (error) => toast.error(problemText(error)) },
    )
  return (
    <Button icon={paused ? <Play /> : <Pause />} busy={update.isPending} onClick={toggle}>
      {t(paused ? 'resume' : 'pause')}
    </Button>
  )
}
