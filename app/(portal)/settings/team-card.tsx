'use client'

import { Clock, Users } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { ReactNode } from 'react'
import type { Teammate } from '@/lib/contract/accounts'
import { Badge } from '@/lib/portal/ui/badge'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Confirm } from '@/lib/portal/ui/confirm'
import { EmptyState } from '@/lib/portal/ui/empty-state'
import { richTags } from '@/lib/portal/ui/inline-code'
import type { QueryState } from '@/lib/portal/ui/loaded'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Table } from '@/lib/portal/ui/table'
import { InviteDialog, type InviteProps } from './invite-dialog'

type Props = InviteProps & {
  query: QueryState<{ data: Teammate[] }>
  remove: (id: string) => Promise<unknown>
  readOnly?: boolean
  ownEmail?: string | null
  /** More buttons for a teammate who has joined. */
  actionsFor?: (teammate: Teammate) => ReactNode
}

/** Shown in the portal and in the console, each of which brings its own routes. */
export function TeamCard({ query, remove, readOnly, ownEmail, actionsFor, ...inviting }: Props) {
  const t = useTranslations('accounts.team')

  const person = ({ email, status }: Teammate) => (
    <span className="flex flex-wrap items-center gap-x-2 gap-y-1">
      <span translate="no" className="font-medium wrap-anywhere">
        {email}
      </span>
      {email === ownEmail && <Badge icon={null}>{t('you')}</Badge>}
      {status === 'invited' && (
        <Badge tone="warning" icon={<Clock />}>
          {t('invited')}
        </Badge>
      )}
    </span>
  )

  const dates = ({ status, created_at, expires_at }: Teammate) =>
    t.rich(`${status}Date`, { date: () => <LocalTime value={expires_at ?? created_at} format="date" /> })

  const actions = (teammate: Teammate) => {
    const { id, email, status } = teammate
    if (email === ownEmail) return null
    return (
      <span className="flex justify-end gap-2 max-sm:flex-col max-sm:items-end">
        {status === 'active' && actionsFor?.(teammate)}
        <Confirm
          trigger={<Button size="sm">{t(`remove.${status}.action`)}</Button>}
          title={t(`remove.${status}.title`)}
          description={t.rich(`remove.${status}.text`, { ...richTags, email })}
          action={t(`remove.${status}.action`)}
          onConfirm={() => remove(id)}
        />
      </span>
    )
  }

  return (
    <Card
      flush
      title={t('title')}
      description={t(readOnly ? 'readOnly' : 'description')}
      actions={!readOnly && <InviteDialog {...inviting} />}
    >
      <Table
        label={t('title')}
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
          { header: t('status'), from: 'md', cell: dates, className: 'text-muted' },
          ...(readOnly
            ? []
            : [{ header: t('actions'), hideHeader: true, cell: actions, className: 'whitespace-nowrap' }]),
        ]}
      />
    </Card>
  )
}
