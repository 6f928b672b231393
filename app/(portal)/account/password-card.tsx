'use client'

import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import { NewPasswordField, PasswordField } from '@/app/(auth)/fields'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Card } from '@/lib/portal/ui/card'
import { Form, useForm } from '@/lib/portal/ui/form'

const blank = { password: '', new_password: '' }

export function PasswordCard({ email }: { email: string }) {
  const t = useTranslations('accounts.password')
  const change = useApiMutation('PUT /account/password', { onSuccess: () => toast.success(t('changed')) })
  const form = useForm({ values: blank, submit: (body) => change.mutateAsync({ body }) })
  const bind = (name: keyof typeof blank) => ({ ...form.bind(name), error: form.faultIn(name) })
  return (
    <Card title={t('title')} description={t('description')}>
      <Form form={form} action={t('submit')} explained={Object.keys(blank)}>
        {/* Tells a password manager whose password this is. */}
        <input hidden readOnly autoComplete="username" value={email} />
        <PasswordField label={t('current')} {...bind('password')} />
        <NewPasswordField {...bind('new_password')} />
      </Form>
    </Card>
  )
}
