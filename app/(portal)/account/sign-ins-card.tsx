'use client'

import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import { type Output, useApiMutation, useApiQuery } from '@/lib/portal/ui/api'
import { Badge } from '@/lib/portal/ui/badge'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Dialog } from '@/lib/portal/ui/dialog'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Table } from '@/lib/portal/ui/table'
import { CredentialsForm } from './credentials-form'

type SignIn = Output<'GET /account/sign-ins'>['data'][number]

export function SignInsCard() {
  const t = useTranslations('security.signIns')
  const query = useApiQuery('GET /account/sign-ins', {}, { refetchInterval: 10_000 })
  const hasOthers = query.data?.data.some(({ current }) => !current)

  const browser = ({ browser, os, current, last_used_at }: SignIn) => (
    <>
      <span className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <span translate="no" className="line-clamp-2 font-medium wrap-anywhere">
          {[browser ?? t('unknown'), os].filter(Boolean).join(' · ')}
        </span>
        {current && <Badge icon={null}>{t('current')}</Badge>}
      </span>
      <span className="text-muted text-xs sm:hidden">
        <LocalTime value={last_used_at} />
      </span>
    </>
  )

  return (
    <Card flush title={t('title')} description={t('description')} actions={hasOthers && <EndDialog />}>
      <Table
        label={t('title')}
        query={query}
        rows={({ data }) => data}
        rowKey={({ id }) => id}
        empty={null}
        columns={[
          { header: t('browser'), cell: browser },
          { header: t('began'), from: 'md', cell: ({ created_at }) => <LocalTime value={created_at} /> },
          { header: t('lastUsed'), from: 'sm', cell: ({ last_used_at }) => <LocalTime value={last_used_at} /> },
          {
            header: t('actions'),
            hideHeader: true,
            align: 'right',
            cell: ({ id, current }) => !current && <EndDialog id={id} />,
          },
        ]}
      />
    </Card>
  )
}

/** With no `id`, it ends all the others. */
function EndDialog({ id }: { id?: string }) {
  const t = useTranslations(`security.signIns.${id ? 'one' : 'all'}`)
  const end = useApiMutation('POST /account/sign-ins/end', { onSuccess: () => toast.success(t('done')) })
  return (
    <Dialog trigger={<Button size="sm">{t('action')}</Button>} title={t('title')}>
      <CredentialsForm
        passwordOnly
        variant="danger"
        action={t('action')}
        text={t('text')}
        submit={({ password }) => end.mutateAsync({ body: { password, id } })}
      />
    </Dialog>
  )
}
