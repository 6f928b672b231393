'use client'

import { useLocale, useTranslations } from 'next-intl'
import { toast } from 'sonner'
import { LanguageField } from '@/app/(auth)/fields'
import { accountLimits } from '@/lib/contract/account-limits'
import { type Output, useApiMutation, useApiQuery } from '@/lib/portal/ui/api'
import { Card } from '@/lib/portal/ui/card'
import { Field, Textarea } from '@/lib/portal/ui/field'
import { Form, useForm } from '@/lib/portal/ui/form'
import { richTags } from '@/lib/portal/ui/inline-code'
import { Loaded } from '@/lib/portal/ui/loaded'
import { Notice } from '@/lib/portal/ui/notice'
import { splitAddresses } from './split-addresses'

export function AlertsCard() {
  const t = useTranslations('accounts.alerts')
  const query = useApiQuery('GET /alert-settings', {}, { refetchInterval: 5000 })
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
  const save = useApiMutation('PUT /alert-settings', { onSuccess: () => toast.success(common('saved')) })
  const listed = saved.emails.length > 0
  const form = useForm({
    values: { emails: saved.emails.join('\n'), language: listed ? saved.language : locale },
    submit: ({ language }, changes) =>
      save.mutateAsync({
        body: {
          emails: changes.emails === undefined ? undefined : splitAddresses(changes.emails),
          // A new list takes the language that is shown, which is not yet the stored one.
          language: listed ? changes.language : language,
        },
      }),
  })

  const fault = form.error?.faults[0]
  const refused = save.variables?.body.emails?.[fault?.index ?? -1]
  const refusal = refused
    ? t.rich('notAnAddress', { ...richTags, refused })
    : fault && t('tooMany', { most: accountLimits.alertAddresses })
  const nobody = !listed && team?.every(({ status }) => status !== 'active')

  return (
    <Form form={form} action={common('save')} explained={['emails']}>
      {(!saved.mail_enabled || nobody) && <Notice tone="warning">{t(saved.mail_enabled ? 'nobody' : 'noMail')}</Notice>}
      <Field label={t('emails')} hint={t('emailsHint')} error={refusal} optional>
        <Textarea
          translate="no"
          autoCapitalize="none"
          spellCheck={false}
          placeholder="dev@school.example"
          {...form.bind('emails')}
        />
      </Field>
      {form.values.emails.trim() && <LanguageField {...form.bind('language')} />}
    </Form>
  )
}
