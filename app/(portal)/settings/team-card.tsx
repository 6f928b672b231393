'use client'

import { Clock, ShieldCheck, Users } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactNode } from 'react'
import type { Teammate } from '@/lib/contract/accounts'
import type { OperatorRole, PartnerRole } from '@/lib/contract/permissions'
import { Badge } from '@/lib/portal/ui/badge'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Dialog } from '@/lib/portal/ui/dialog'
import { EmptyState } from '@/lib/portal/ui/empty-state'
import { richTags } from '@/lib/portal/ui/inline-code'
import type { QueryState } from '@/lib/portal/ui/loaded'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Table } from '@/lib/portal/ui/table'
import { InviteDialog, type InviteProps } from './invite-dialog'
import { type Removal, RemovalForm } from './removal-form'
import { RoleDialog } from './role-dialog'

type Person<Role> = Omit<Teammate, 'role'> & { role: Role }

type Props<Role> = InviteProps<Role> & {
  query: QueryState<{ data: Person<Role>[] }>
  /** A partner's team, or the operators. */
  of?: 'partner' | 'operators'
  changeRole: (id: string, role: Role, query: Removal) => Promise<unknown>
  remove: (id: string, query: Removal) => Promise<unknown>
  readOnly?: boolean
  ownEmail?: string | null
  /** More buttons for a teammate who has joined. */
  actionsFor?: (teammate: Person<Role>) => ReactNode
}

/** Shown in the portal and in the console, each of which brings its own routes. */
export function TeamCard<Role extends PartnerRole | OperatorRole>(props: Props<Role>) {
  const { query, of = 'partner', changeRole, remove, readOnly, ownEmail, actionsFor, ...inviting } = props
  const t = useTranslations('accounts.team')
  const words = useTranslations('roles')
  const security = useTranslations('security')
  const title = of === 'partner' ? t('title') : words('operators.list')
  const roleOf = ({ role }: Person<PartnerRole | OperatorRole>) => words(`names.${role}`)

  const person = (teammate: Person<Role>) => (
    <span className="flex flex-wrap items-center gap-x-2 gap-y-1">
      <span translate="no" className="font-medium wrap-anywhere">
        {teammate.email}
      </span>
      {teammate.email === ownEmail && <Badge icon={null}>{t('you')}</Badge>}
      {teammate.second_factor && <Badge icon={<ShieldCheck />}>{security('factor.title')}</Badge>}
      {teammate.status === 'invited' && (
        <Badge tone="warning" icon={<Clock />}>
          {t('invited')}
        </Badge>
      )}
      <span className="text-muted w-full sm:hidden">{roleOf(teammate)}</span>
    </span>
  )

  const dates = ({ status, created_at, expires_at }: Person<Role>) =>
    t.rich(`${status}Date`, { date: () => <LocalTime value={expires_at ?? created_at} format="date" /> })

  const actions = (teammate: Person<Role>) => {
    const { id, email, role, status, keys } = teammate
    const isOwn = email === ownEmail
    const isOperator = of === 'operators' && status === 'active'
    return (
      <span className="flex justify-end gap-2 max-xl:flex-col max-xl:items-end">
        {status === 'active' && !isOwn && actionsFor?.(teammate)}
        {status === 'active' && !readOnly && (
          <RoleDialog
            email={email}
            role={role}
            roles={inviting.roles}
            keys={keys}
            save={(chosen, query) => changeRole(id, chosen, query)}
          />
        )}
        {!isOwn && !readOnly && (
          <Dialog
            trigger={<Button size="sm">{t(`remove.${status}.action`)}</Button>}
            title={isOperator ? words('operators.removeTitle') : t(`remove.${status}.title`)}
            description={
              isOperator
                ? words.rich('operators.removeText', { ...richTags, email })
                : t.rich(`remove.${status}.text`, { ...richTags, email })
            }
          >
            <RemovalForm action={t(`remove.${status}.action`)} keys={keys} remove={(query) => remove(id, query)} />
          </Dialog>
        )}
      </span>
    )
  }

  return (
    <Card
      flush
      title={title}
      description={of === 'partner' && t(readOnly ? 'readOnly' : 'description')}
      actions={!readOnly && <InviteDialog {...inviting} />}
    >
      <Table
        label={title}
        query={query}
        rows={({ data }) => data}
        rowKey={({ id }) => id}
        empty={
          <EmptyState
            icon={<Users />}
            title={t('emptyTitle')}
            description={t(readOnly ? 'emptyReadOnly' : 'emptyText')}
          />
        }
        columns={[
          { header: t('email'), cell: person },
          { header: words('role'), from: 'sm', cell: roleOf },
          { header: t('status'), from: 'md', cell: dates, className: 'text-muted' },
          ...(readOnly && !actionsFor
            ? []
            : [{ header: t('actions'), hideHeader: true, cell: actions, className: 'whitespace-nowrap' }]),
        ]}
      />
    </Card>
  )
}
