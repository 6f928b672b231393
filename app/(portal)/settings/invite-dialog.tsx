'use client'

import { UserPlus } from 'lucide-react'
import { useLocale, useTranslations } from 'next-intl'
import { EmailField, LanguageField } from '@/app/(auth)/fields'
import { RoleField } from '@/app/(auth)/role-field'
import type { OperatorRole, PartnerRole } from '@/lib/contract/permissions'
import type { Output } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Dialog } from '@/lib/portal/ui/dialog'
import { Form, useForm } from '@/lib/portal/ui/form'
import { richTags } from '@/lib/portal/ui/inline-code'
import { ShownOnce } from './shown-once'

type Invitation = Omit<Output<'POST /invitations'>, 'role'>

export type InviteProps<Role> = {
  invite: (invitation: { email: string; role: Role; language: string }) => Promise<Invitation>
  roles: readonly Role[]
  usualRole: Role
}

export function InviteDialog<Role extends PartnerRole | OperatorRole>(props: InviteProps<Role>) {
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

function InviteForm<Role extends PartnerRole | OperatorRole>({ invite, roles, usualRole }: InviteProps<Role>) {
  const t = useTranslations('accounts.team.invite')
  const locale: string = useLocale()
  const form = useForm({
    values: { email: '', role: usualRole, language: locale },
    submit: (values) => invite(values),
    after: 'stay',
  })
  const { result, error } = form
  const email = form.sent?.email.trim() ?? ''
  if (result) {
    const unsent = result.mail_queued ? 'queued' : 'notMailed'
    const note = t.rich(result.mailed ? 'mailed' : unsent, { ...richTags, email })
    return <ShownOnce text={result.url} name={t('link')} note={note} tone={result.mailed ? 'success' : 'warning'} />
  }
  const taken = error?.code === 'account_exists'
  return (
    <Form form={form} action={t('action')} explained={['email']} failure={taken && t('taken')}>
      <EmailField
        autoComplete="off"
        refusal={taken ? null : error}
        name="email"
        value={form.values.email}
        onChange={({ target }) => form.set('email', target.value)}
      />
      <RoleField roles={roles} value={form.values.role} onChange={(role) => form.set('role', role)} />
      <LanguageField value={form.values.language} onChange={({ target }) => form.set('language', target.value)} />
    </Form>
  )
}
