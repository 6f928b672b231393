'use client'

import { useTranslations } from 'next-intl'
import { RoleField } from '@/app/(auth)/role-field'
import type { OperatorRole, PartnerRole } from '@/lib/contract/permissions'
import { Button } from '@/lib/portal/ui/button'
import { Dialog } from '@/lib/portal/ui/dialog'
import { Form, useForm } from '@/lib/portal/ui/form'
import { richTags } from '@/lib/portal/ui/inline-code'

type Props<Role> = { email: string; role: Role; roles: readonly Role[]; save: (role: Role) => Promise<unknown> }

export function RoleDialog<Role extends PartnerRole | OperatorRole>(props: Props<Role>) {
  const t = useTranslations('roles.change')
  return (
    <Dialog
      trigger={<Button size="sm">{t('title')}</Button>}
      title={t('title')}
      description={t.rich('text', { ...richTags, email: props.email })}
    >
      <RoleForm {...props} />
    </Dialog>
  )
}

function RoleForm<Role extends PartnerRole | OperatorRole>({ role, roles, save }: Props<Role>) {
  const t = useTranslations('common')
  const form = useForm({ values: { role }, submit: (values) => save(values.role) })
  return (
    <Form form={form} action={t('save')}>
      <RoleField roles={roles} value={form.values.role} onChange={(chosen) => form.set('role', chosen)} />
    </Form>
  )
}
