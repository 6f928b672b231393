'use client'

import { Trash2 } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Dialog } from '@/lib/portal/ui/dialog'
import { Field, Input } from '@/lib/portal/ui/field'
import { Form, useForm } from '@/lib/portal/ui/form'
import { richTags } from '@/lib/portal/ui/inline-code'

export function EraseCard({ partnerId }: { partnerId: string }) {
  const t = useTranslations('accounts.console.erase')
  const dialog = (
    <Dialog
      trigger={
        <Button size="sm" icon={<Trash2 />} className="text-danger">
          {t('action')}
        </Button>
      }
      title={t('title')}
      description={t.rich('confirm', { ...richTags, id: partnerId })}
    >
      <EraseForm id={partnerId} />
    </Dialog>
  )
  return <Card title={t('title')} description={t('text')} actions={dialog} />
}

function EraseForm({ id }: { id: string }) {
  const t = useTranslations('accounts.console.erase')
  const router = useRouter()
  const erase = useApiMutation('DELETE /platform/partners/{id}', {
    onSuccess() {
      toast.success(t('done'))
      router.replace('/admin')
    },
  })
  const form = useForm({
    values: { typed: '' },
    check: ({ typed }) => ({ typed: typed.trim() !== id && t('mistyped') }),
    submit: () => erase.mutateAsync({ params: { id } }),
    after: 'leave',
  })
  return (
    <Form form={form} action={t('submit')} variant="danger">
      <Field label={t('label')} error={form.faultIn('typed')}>
        <Input
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          className="font-mono"
          {...form.bind('typed')}
        />
      </Field>
    </Form>
  )
}
