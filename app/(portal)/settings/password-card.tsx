'use client'

import { useTranslations } from 'next-intl'
import { useState } from 'react'
import { toast } from 'sonner'
import { NewPasswordField, PasswordField } from '@/app/(auth)/fields'
import { Form } from '@/app/(auth)/form'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { ProblemNotice, useFieldError } from '@/lib/portal/ui/problem'

const blank = { password: '', new_password: '' }

export function PasswordCard({ email }: { email: string }) {
  const t = useTranslations('accounts.password')
  const fieldError = useFieldError()
  const [body, setBody] = useState(blank)
  const { mutate, error, isPending } = useApiMutation('PUT /account/password', {
    onSuccess() {
      setBody(blank)
      toast.success(t('changed'))
    },
  })
  const bind = (name: keyof typeof blank) => ({
    name,
    value: body[name],
    error: fieldError(error, name),
    onChange: ({ target }: { target: HTMLInputElement }) => setBody({ ...body, [name]: target.value }),
  })
  return (
    <Card title={t('title')} description={t('description')}>
      <Form onValues={() => mutate({ body })}>
        {/* Tells a password manager whose password this is. */}
        <input hidden readOnly autoComplete="username" value={email} />
        <PasswordField label={t('current')} {...bind('password')} />
        <NewPasswordField {...bind('new_password')} />
        <ProblemNotice error={error} except={Object.keys(blank)} />
        <Button type="submit" variant="primary" busy={isPending}>
          {t('submit')}
        </Button>
      </Form>
    </Card>
  )
}
