'use client'

import { Pencil } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { limits } from '@/lib/contract/limits'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Dialog } from '@/lib/portal/ui/dialog'
import { Field, Input } from '@/lib/portal/ui/field'
import { Form, useForm } from '@/lib/portal/ui/form'

type Props = { partner: { id: string; name: string } }

export function RenameDialog(props: Props) {
  const t = useTranslations('accounts.console')
  return (
    <Dialog trigger={<Button icon={<Pencil />}>{t('rename')}</Button>} title={t('rename')}>
      <RenameForm {...props} />
    </Dialog>
  )
}

function RenameForm({ partner: { id, name } }: Props) {
  const t = useTranslations('accounts.console')
  const rename = useApiMutation('PATCH /platform/partners/{id}')
  const form = useForm({ values: { name }, submit: (body) => rename.mutateAsync({ params: { id }, body }) })
  return (
    <Form form={form} action={t('rename')} explained={['name']}>
      <Field label={t('create.name')} error={form.faultIn('name')}>
        <Input required autoComplete="off" maxLength={limits.textLength} {...form.bind('name')} />
      </Field>
    </Form>
  )
}
