'use client'

import { useTranslations } from 'next-intl'
import { useAccount } from '@/app/(auth)/role-scope'
import { loadPortal, useOpenSchool } from '@/app/(auth)/use-open-school'
import type { AccountView } from '@/lib/contract/operations/roles'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Confirm } from '@/lib/portal/ui/confirm'
import { Table } from '@/lib/portal/ui/table'

type School = AccountView['partners'][number]

export function SchoolsCard() {
  const t = useTranslations('roles')
  const query = useAccount()
  const open = useOpenSchool()
  const leave = useApiMutation('DELETE /account/partners/{id}', { onSuccess: loadPortal })
  if (!query.data?.partners.length) return null
  const isLastRole = query.data.partners.length === 1 && !query.data.operator_role

  const nameOf = ({ name, role }: School) => (
    <>
      <p translate="no" className="font-medium wrap-anywhere">
        {name}
      </p>
      <p className="text-muted">{t(`names.${role}`)}</p>
    </>
  )
  const actions = ({ id, name }: School) => (
    <span className="flex justify-end gap-2 max-sm:flex-col max-sm:items-end">
      <Button size="sm" onClick={() => open(id)}>
        {t('schools.open')}
      </Button>
      <Confirm
        trigger={<Button size="sm">{t('schools.leave')}</Button>}
        title={t('schools.leaveTitle')}
        description={t(isLastRole ? 'schools.leaveLast' : 'schools.leaveText', { name })}
        action={t('schools.leave')}
        onConfirm={() => leave.mutateAsync({ params: { id } })}
      />
    </span>
  )
  return (
    <Card flush title={t('schools.title')} description={t('schools.description')}>
      <Table
        label={t('schools.title')}
        query={query}
        rows={({ partners }) => partners}
        rowKey={({ id }) => id}
        empty={null}
        columns={[
          { header: t('schools.school'), cell: nameOf },
          { header: t('actions'), hideHeader: true, cell: actions, className: 'whitespace-nowrap' },
        ]}
      />
    </Card>
  )
}
