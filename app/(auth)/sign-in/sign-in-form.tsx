'use client'

import Link from 'next/link'
import { useTranslations } from 'next-intl'
import { useSyncExternalStore } from 'react'
import { accountLimits } from '@/lib/contract/account-limits'
import { Button } from '@/lib/portal/ui/button'
import { Notice } from '@/lib/portal/ui/notice'
import { ProblemNotice } from '@/lib/portal/ui/problem'
import { EmailField, PasswordField } from '../fields'
import { Form } from '../form'
import { Intro } from '../intro'
import { useSignIn } from '../use-sign-in'

export function SignInForm({ next }: { next: string }) {
  const t = useTranslations('accounts.signIn')
  const { submit, error, busy } = useSignIn('credentials', next)
  // False until scripts have loaded, before which a press would do nothing.
  const ready = useSyncExternalStore(
    () => () => {},
    () => true,
    () => false,
  )
  const refusals: Record<string, string> = {
    wrong_password: t('wrong'),
    invalid_request: t('wrong'),
    rate_limited: t('throttled', { minutes: accountLimits.passwordWindowMinutes }),
  }
  const refusal = error && refusals[error.code]
  return (
    <Form onValues={submit}>
      <Intro title={t('title')} />
      <EmailField />
      <PasswordField />
      {refusal ? (
        <Notice role="alert" tone="danger">
          {refusal}
        </Notice>
      ) : (
        <ProblemNotice error={error} />
      )}
      <Button type="submit" variant="primary" busy={busy} disabled={!ready} className="w-full">
        {t('submit')}
      </Button>
      <p className="text-center">
        <Link href="/forgot-password" className="link">
          {t('forgot')}
        </Link>
      </p>
      <p className="text-muted text-code border-t pt-4">{t('noAccount')}</p>
    </Form>
  )
}
