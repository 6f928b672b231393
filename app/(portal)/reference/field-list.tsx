import { useTranslations } from 'next-intl'
import type { ReactNode } from 'react'
import { ContractText } from './contract-text'
import type { FieldRow } from './list-fields'

export function FieldList({ fields }: { fields: FieldRow[] }) {
  return (
    <ul className="divide-y">
      {fields.map(({ name, type, required, description }) => (
        <FieldItem key={name} name={name} type={type} required={required}>
          {description && <ContractText text={description} />}
        </FieldItem>
      ))}
    </ul>
  )
}

export function FieldItem({
  name,
  type,
  required,
  children,
}: Pick<FieldRow, 'name' | 'type'> & { required?: boolean; children: ReactNode }) {
  const t = useTranslations('reference')
  return (
    <li className="py-2 wrap-anywhere first:pt-0 last:pb-0">
      <p className="flex flex-wrap items-baseline gap-x-2">
        <code className="text-code font-semibold">{name}</code>
        <code className="text-muted text-xs">{type}</code>
        {required && <span className="text-warning text-xs">{t('required')}</span>}
      </p>
      {children && <p className="text-muted mt-0.5">{children}</p>}
    </li>
  )
}
