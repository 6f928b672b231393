'use client'

import { useTranslations } from 'next-intl'
import { RoleField } from '@/app/(auth)/role-field'
import type { Teammate } from '@/lib/contract/accounts'
import { may, type OperatorRole, type PartnerRole } from '@/lib/contract/permissions'
import { Button } from '@/lib/portal/ui/button'
import { Dialog } from '@/lib/portal/ui/dialog'
import { Form, useForm } from '@/lib/portal/ui/form'
import { richTags } from '@/lib/portal/ui/inline-code'
import { MadeKeys } from './made-keys'
import type { Removal } from './removal-form'

type Props<Role> = {
  email: string
  role: Role
  roles: readonly Role[]
  keys: Teammate['keys']
  save: (role: Role, query: Removal) => Promise<unknown>
}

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

function RoleForm<Role extends PartnerRole | OperatorRole>({ role, roles, keys, save }: Props<Role>) {
  const t = useTranslations('common')
  // A key that they made would still give them what the new role does not.
  const losesKeys = (chosen: Role) => !may(chosen, 'keys.manage')
  const form = useForm({
    values: { role, revoke: false },
    submit: (values) => save(values.role, { revoke_keys: values.revoke && losesKeys(values.role) }),
  })
  return (
    <Form form={form} action={t('save')}>
      <RoleField roles={roles} value={form.values.role} onChange={(chosen) => form.set('role', chosen)} />
      {losesKeys(form.values.role) && (
        <MadeKeys keys={keys} revoke={form.values.revoke} onChange={(revoke) => form.set('revoke', revoke)} />
      )}
    </Form>
  )
}
