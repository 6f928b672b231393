'use client'

import { Plus } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useTranslations } from 'next-intl'
import { limits } from '@/lib/contract/limits'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Dialog } from '@/lib/portal/ui/dialog'
import { Field, Input } from '@/lib/portal/ui/field'
import { Form, useForm } from '@/lib/portal/ui/form'
import { richTags } from '@/lib/portal/ui/inline-code'

export function NewPartnerDialog() {
  const t = useTranslations('accounts.console.create')
  const trigger = (
    <Button variant="primary" icon={<Plus />}>
      {t('title')}
    </Button>
  )
  return (
    <Dialog trigger={trigger} title={t('title')}>
      <NewPartnerForm />
    </Dialog>
  )
}

function NewPartnerForm() {
  const t = useTranslations('accounts.console.create')
  const router = useRouter()
  const create = useApiMutation('POST /platform/partners', {
    onSuccess: ({ id }) => router.push(`/admin/partners/${id}`),
  })
  const form = useForm({ values: { id: '', name: '' }, submit: (body) => create.mutateAsync({ body }), after: 'leave' })
  const idRule = t.rich('idRule', richTags)
  const idError = form.faultIn('id')
  return (
    <Form form={form} action={t('submit')} explained={['id', 'name']}>
      <Field label={t('name')} error={form.faultIn('name')}>
        <Input required autoComplete="off" maxLength={limits.textLength} {...form.bind('name')} />
      </Field>
      <Field
        label={t('id')}
        hint={
          <>
            {t.rich('idHint', richTags)} {idRule}
          </>
        }
        error={idError && (form.error?.code === 'partner_exists' ? idError : idRule)}
      >
        <Input
          required
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          className="font-mono"
          {...form.bind('id')}
        />
      </Field>
    </Form>
  )
}
