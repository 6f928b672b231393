'use client'

import { UserPlus } from 'lucide-react'
import { useLocale, useTranslations } from 'next-intl'
import type { ReactNode } from 'react'
import { EmailField, LanguageField } from '@/app/(auth)/fields'
import type { Output } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Dialog } from '@/lib/portal/ui/dialog'
import { Form, useForm } from '@/lib/portal/ui/form'
import { richTags } from '@/lib/portal/ui/inline-code'
import { ShownOnce } from './shown-once'

export type InviteProps = {
  invite: (invitation: { email: string; language: string }) => Promise<Output<'POST /invitations'>>
  /** What to do about an address that already has an account. */
  adviceIfTaken?: (email: string) => ReactNode
}

export function InviteDialog(props: InviteProps) {
  const t = useTranslations('accounts.team.invite')
  const trigger = (
    <Button size="sm" icon={<UserPlus />}>
      {t('action')}
    </Button>
  )
  return (
    <Dialog trigger={trigger} title={t('title')} description={t('text')}>
      <InviteForm {...props} />
    </Dialog>
  )
}

function InviteForm({ invite, adviceIfTaken }: InviteProps) {
  const t = useTranslations('accounts.team.invite')
  const locale = useLocale()
  const form = useForm({ values: { email: '', language: locale }, submit: (values) => invite(values), after: 'stay' })
  const { result, error } = form
  const email = form.sent?.email.trim() ?? ''
  if (result) {
    const unsent = result.mail_queued ? 'queued' : 'notMailed'
    const note = t.rich(result.mailed ? 'mailed' : unsent, { ...richTags, email })
    return <ShownOnce text={result.url} name={t('link')} note={note} tone={result.mailed ? 'success' : 'warning'} />
  }
  return (
    <Form form={form} action={t('action')} explained={['email']}>
      <EmailField autoComplete="off" refusal={error} {...form.bind('email')} />
      <LanguageField {...form.bind('language')} />
      {error?.code === 'account_exists' && adviceIfTaken?.(email)}
    </Form>
  )
}
