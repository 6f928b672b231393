'use client'

import { useTranslations } from 'next-intl'
import type { OperatorRole, PartnerRole } from '@/lib/contract/permissions'
import { Choice } from '@/lib/portal/ui/field'

type Props<Role> = { roles: readonly Role[]; value: Role; onChange: (role: Role) => void }

/** Each role with what it may do, since a name alone does not say who sees a secret. */
export function RoleField<Role extends PartnerRole | OperatorRole>({ roles, value, onChange }: Props<Role>) {
  const t = useTranslations('roles')
  const words = (role: PartnerRole | OperatorRole) => ({ label: t(`names.${role}`), hint: t(`abilities.${role}`) })
  return (
    <fieldset className="space-y-1">
      <legend className="mb-1.5 font-medium">{t('role')}</legend>
      {roles.map((role) => (
        <Choice
          key={role}
          type="radio"
          name="role"
          value={role}
          checked={role === value}
          onChange={() => onChange(role)}
          {...words(role)}
        />
      ))}
    </fieldset>
  )
}
