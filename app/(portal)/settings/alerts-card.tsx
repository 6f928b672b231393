'use client'

import { useLocale, useTranslations } from 'next-intl'
import { useState } from 'react'
import { toast } from 'sonner'
import { LanguageField } from '@/app/(auth)/fields'
import { Form } from '@/app/(auth)/form'
import { accountLimits } from '@/lib/contract/account-limits'
import { type Output, useApiMutation, useApiQuery } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Field, Textarea } from '@/lib/portal/ui/field'
import { richTags } from '@/lib/portal/ui/inline-code'
import { Loaded } from '@/lib/portal/ui/loaded'
import { Notice } from '@/lib/portal/ui/notice'
import { ProblemNotice } from '@/lib/portal/ui/problem'
import { splitAddresses } from './split-addresses'

export function AlertsCard() {
  const t = useTranslations('accounts.alerts')
  const query = useApiQuery('GET /alert-settings', {})
  return (
    <Card title={t('title')} description={t('description')}>
      <Loaded query={query}>{(saved) => <AlertsForm saved={saved} />}</Loaded>
    </Card>
  )
}

function AlertsForm({ saved }: { saved: Output<'GET /alert-settings'> }) {
  const t = useTranslations('accounts.alerts')
  const common = useTranslations('common')
  const locale = useLocale()
  const team = useApiQuery('GET /teammates', {}).data?.data
  const [typed, setTyped] = useState(saved.emails.join('\n'))
  const { mutate, variables, error, isPending } = useApiMutation('PUT /alert-settings', {
    onSuccess({ emails }) {
      setTyped(emails.join('\n'))
      toast.success(common('saved'))
    },
  })

  const emails = splitAddresses(typed)
  const fault = error?.faults[0]
  const refused = variables?.body.emails[fault?.index ?? -1]
  const refusal = refused
    ? t.rich('notAnAddress', { ...richTags, refused })
    : fault && t('tooMany', { most: accountLimits.alertAddresses })
  const nobody = saved.emails.length === 0 && team?.every(({ status }) => status !== 'active')

  return (
    <Form<'language'> onValues={({ language }) => mutate({ body: { emails, language } })}>
      {(!saved.mail_enabled || nobody) && <Notice tone="warning">{t(saved.mail_enabled ? 'nobody' : 'noMail')}</Notice>}
      <Field label={t('emails')} hint={t('emailsHint')} error={refusal} optional>
        <Textarea
          translate="no"
          autoCapitalize="none"
          spellCheck={false}
          placeholder="dev@school.example"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </Field>
      {emails.length > 0 && <LanguageField defaultValue={saved.emails.length > 0 ? saved.language : locale} />}
      <ProblemNotice error={error} except={['emails']} />
      <Button type="submit" variant="primary" busy={isPending}>
        {common('save')}
      </Button>
    </Form>
  )
}
