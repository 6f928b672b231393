'use client'

import { useTranslations } from 'next-intl'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Notice } from '@/lib/portal/ui/notice'
import { ProblemNotice } from '@/lib/portal/ui/problem'
import { EmailField } from '../fields'
import { Form } from '../form'

export function ResetForm() {
  const t = useTranslations('accounts.forgot')
  const { mutate, error, isPending, isSuccess } = useApiMutation('POST /password-resets')
  return (
    <Form<'email'> onValues={(body) => mutate({ body })}>
      <EmailField refusal={error} />
      {isSuccess && (
        <Notice role="status" tone="success">
          {t('sent')}
        </Notice>
      )}
      {error?.code === 'rate_limited' ? (
        <Notice role="alert" tone="warning">
          {t('throttled')}
        </Notice>
      ) : (
        <ProblemNotice error={error} except={['email']} />
      )}
      <Button type="submit" variant="primary" busy={isPending} className="w-full">
        {t('submit')}
      </Button>
    </Form>
  )
}
