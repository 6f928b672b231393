'use client'

import { useTranslations } from 'next-intl'
import type { ReactNode } from 'react'
import { CodeField } from '@/app/(auth)/code-field'
import { PasswordField } from '@/app/(auth)/fields'
import { useApiQuery } from '@/lib/portal/ui/api'
import { Form, useForm } from '@/lib/portal/ui/form'

export const useSecondFactor = () => useApiQuery('GET /account/second-factor', {})

type Props<Result> = {
  action: string
  variant?: 'primary' | 'danger'
  /** What is about to happen. */
  text: ReactNode
  passwordOnly?: boolean
  submit: (credentials: { password: string; code: string }) => Promise<Result>
  /** Shown in the form's place after a success. Without it the dialog closes. */
  children?: (result: Result) => ReactNode
}

/** Asks for the reader's password again, and for their code if they have a second factor. */
export function CredentialsForm<Result>({ text, passwordOnly, submit, children, ...button }: Props<Result>) {
  const t = useTranslations('security')
  const hasFactor = Boolean(useSecondFactor().data?.added_at)
  const form = useForm({ values: { password: '', code: '' }, submit, after: children ? 'stay' : 'finish' })
  if (children && form.result) return children(form.result)
  const needsCode = !passwordOnly && (hasFactor || form.error?.code === 'code_required')
  return (
    <Form form={form} explained={['password', 'code']} {...button}>
      <p className="text-muted wrap-anywhere">{text}</p>
      <PasswordField label={t('yourPassword')} error={form.faultIn('password')} {...form.bind('password')} />
      {needsCode && <CodeField error={form.faultIn('code')} {...form.bind('code')} />}
    </Form>
  )
}
