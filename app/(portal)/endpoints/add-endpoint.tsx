'use client'

import { Plus } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useTranslations } from 'next-intl'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Dialog } from '@/lib/portal/ui/dialog'
import { EndpointForm } from './endpoint-form'

export function AddEndpoint() {
  const t = useTranslations('endpoints')
  const router = useRouter()
  const create = useApiMutation('POST /endpoints', { onSuccess: ({ id }) => router.push(`/endpoints/${id}`) })
  return (
    <Dialog
      wide
      title={t('form.newTitle')}
      onOpenChange={() => create.reset()}
      trigger={
        <Button variant="primary" icon={<Plus />}>
          {t('add')}
        </Button>
      }
    >
      <EndpointForm
        action={t('add')}
        busy={create.isPending || create.isSuccess}
        error={create.error}
        onSubmit={(body) => create.mutate({ body })}
      />
    </Dialog>
  )
}
