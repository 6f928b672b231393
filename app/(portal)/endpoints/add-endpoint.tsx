'use client'

import { Plus } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useTranslations } from 'next-intl'
import { useQueryState } from 'nuqs'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Dialog } from '@/lib/portal/ui/dialog'
import { EndpointForm } from './endpoint-form'
import { newSettings } from './endpoint-values'

export function AddEndpoint() {
  const t = useTranslations('endpoints')
  const router = useRouter()
  const [asked, setAsked] = useQueryState('add')
  const create = useApiMutation('POST /endpoints', { onSuccess: ({ id }) => router.push(`/endpoints/${id}`) })
  return (
    <Dialog
      wide
      title={t('form.newTitle')}
      defaultOpen={asked !== null}
      onOpenChange={() => setAsked(null)}
      trigger={
        <Button variant="primary" icon={<Plus />}>
          {t('add')}
        </Button>
      }
    >
      <EndpointForm
        sandbox={asked === 'sandbox'}
        action={t('add')}
        submit={(values) => create.mutateAsync({ body: newSettings(values) })}
      />
    </Dialog>
  )
}
