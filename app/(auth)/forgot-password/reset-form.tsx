'use client'

import { useTranslations } from 'next-intl'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Form, useForm } from '@/lib/portal/ui/form'
import { Notice } from '@/lib/portal/ui/notice'
import { EmailField } from '../fields'

export function ResetForm() {
  const t = useTranslations('accounts.forgot')
  const ask = useApiMutation('POST /password-resets')
  const form = useForm({ values: { email: '' }, submit: (body) => ask.mutateAsync({ body }), after: 'stay' })
  const failure = form.error?.code === 'rate_limited' && t('throttled')
  return (
    <Form form={form} action={t('submit')} fullWidth explained={['email']} failure={failure}>
      <EmailField refusal={form.error} {...form.bind('email')} />
      {ask.isSuccess && (
        <Notice role="status" tone="success">
          {t('sent')}
        </Notice>
      )}
    </Form>
  )
}
