'use client'

import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import { CodeField } from '@/app/(auth)/code-field'
import { NewPasswordField, PasswordField } from '@/app/(auth)/fields'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Card } from '@/lib/portal/ui/card'
import { Form, useForm } from '@/lib/portal/ui/form'
import { useSecondFactor } from './credentials-form'

const blank = { password: '', new_password: '', code: '' }

export function PasswordCard({ email }: { email: string }) {
  const t = useTranslations('accounts.password')
  const change = useApiMutation('PUT /account/password', { onSuccess: () => toast.success(t('changed')) })
  const form = useForm({ values: blank, submit: (body) => change.mutateAsync({ body }) })
  const bind = (name: keyof typeof blank) => ({ ...form.bind(name), error: form.faultIn(name) })
  const needsCode = Boolean(useSecondFactor().data?.added_at) || form.error?.code === 'code_required'
  return (
    <Card title={t('title')} description={t('description')}>
      <Form form={form} action={t('submit')} explained={Object.keys(blank)}>
        {/* Tells a password manager whose password this is. */}
        <input hidden readOnly autoComplete="username" value={email} />
        <PasswordField label={t('current')} {...bind('password')} />
        <NewPasswordField {...bind('new_password')} />
        {needsCode && <CodeField {...bind('code')} />}
      </Form>
    </Card>
  )
}
