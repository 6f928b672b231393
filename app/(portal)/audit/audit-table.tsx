'use client'

import { ScrollText } from 'lucide-react'
import Link from 'next/link'
import { useTranslations } from 'next-intl'
import type { AuditEntry } from '@/lib/contract/operations/audit'
import type { PartnerRole } from '@/lib/contract/permissions'
import { EmptyState } from '@/lib/portal/ui/empty-state'
import type { QueryState } from '@/lib/portal/ui/loaded'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { readableUrl } from '@/lib/portal/ui/readable-url'
import { type Column, Table } from '@/lib/portal/ui/table'
import { useDuration } from '../lessons/use-duration'
import { Actor } from './actor'
import { useActionName } from './use-action-name'

type Props = { query: QueryState<AuditEntry[]>; showPartner?: boolean; onClearFilters?: () => void }

const partnerOf = ({ partner_id }: AuditEntry) => (
  <Link href={`/admin/partners/${partner_id}`} prefetch={false} translate="no" className="link wrap-anywhere">
    {partner_id}
  </Link>
)

export function AuditTable({ query, showPartner, onClearFilters }: Props) {
  const t = useTranslations('accounts.audit')
  const nameAction = useActionName()

  const what = (entry: AuditEntry) => (
    <>
      <p className="font-medium">{nameAction(entry.action)}</p>
      <Target {...entry} />
      <p className="text-muted mt-1 flex flex-wrap gap-x-2 text-xs md:hidden">
        <LocalTime value={entry.at} />
        <Actor {...entry.actor} />
        {showPartner && partnerOf(entry)}
      </p>
    </>
  )
  const partner: Column<AuditEntry> = { header: t('partner'), from: 'md', cell: partnerOf, className: 'min-w-36' }

  return (
    <Table
      label={t('title')}
      query={query}
      rows={(entries) => entries}
      rowKey={({ id }) => id}
      empty={<EmptyState icon={<ScrollText />} title={t('emptyTitle')} description={t('emptyText')} />}
      onClearFilters={onClearFilters}
      columns={[
        { header: t('what'), cell: what },
        ...(showPartner ? [partner] : []),
        { header: t('who'), from: 'md', cell: ({ actor }) => <Actor {...actor} /> },
        { header: t('when'), from: 'md', align: 'right', cell: ({ at }) => <LocalTime value={at} /> },
      ]}
    />
  )
}

function Target({ action, target, fields }: AuditEntry) {
  const duration = useDuration()
  const nameOf = useTranslations('roles.names')
  if (!target) return null
  const namesRoles = /^(teammate|operator|api_key)\./.test(action)
  if (action.startsWith('balance.')) return <p className="text-muted text-code">{duration(Number(target))}</p>
  return (
    <p translate="no" className="text-muted text-code line-clamp-3 wrap-anywhere">
      {/^(endpoint|secret)\./.test(action) ? readableUrl(target) : target}
      {fields.length > 0 &&
        (namesRoles ? (
          ` · ${fields.map((role) => nameOf(role as PartnerRole)).join(' → ')}`
        ) : (
          <code className="text-xs"> · {fields.join(', ')}</code>
        ))}
    </p>
  )
}
