'use client'

import Link from 'next/link'
import { useTranslations } from 'next-intl'
import { accountLimits } from '@/lib/contract/account-limits'
import { Form, useForm } from '@/lib/portal/ui/form'
import { CodeField, useCodeAsked } from '../code-field'
import { EmailField, PasswordField } from '../fields'
import { Intro } from '../intro'
import { signInWith } from '../sign-in-with'

/** `invited` is the address of an invitation that waits for this sign-in. */
export function SignInForm({ next, invited }: { next: string; invited?: string }) {
  const t = useTranslations('accounts.signIn')
  const form = useForm({
    values: { email: invited ?? '', password: '', code: '' },
    submit: (values) => signInWith('credentials', values, next),
    after: 'leave',
  })
  const codeAsked = useCodeAsked(form.error)
  const refusals: Record<string, string> = {
    wrong_password: t('wrong'),
    invalid_request: t('wrong'),
    rate_limited: t('throttled', { minutes: accountLimits.passwordWindowMinutes }),
  }
  const footer = (
    <>
      <p className="text-center">
        <Link href="/forgot-password" className="link">
          {t('forgot')}
        </Link>
      </p>
      {!invited && <p className="text-muted text-code border-t pt-4">{t('noAccount')}</p>}
    </>
  )
  return (
    <Form
      form={form}
      action={t('submit')}
      fullWidth
      explained={['code']}
      failure={form.error && refusals[form.error.code]}
      footer={footer}
    >
      <Intro title={t('title')} />
      <EmailField {...form.bind('email')} />
      <PasswordField {...form.bind('password')} />
      {codeAsked && <CodeField autoFocus error={form.sent?.code && form.faultIn('code')} {...form.bind('code')} />}
    </Form>
  )
}
