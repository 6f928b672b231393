import { useTranslations } from 'next-intl'
import type { AuditEntry } from '@/lib/contract/operations/audit'

export function Actor({ kind, name }: AuditEntry['actor']) {
  const t = useTranslations('accounts.audit.actors')
  return (
    <span className="wrap-anywhere">
      {kind !== 'member' && `${t(kind)} `}
      <span translate="no" className={kind === 'member' ? undefined : 'text-muted'}>
        {name}
      </span>
    </span>
  )
}
