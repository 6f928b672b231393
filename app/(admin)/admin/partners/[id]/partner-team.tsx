'use client'

import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import { useAccount } from '@/app/(auth)/role-scope'
import { TeamCard } from '@/app/(portal)/settings/team-card'
import { partnerRoles } from '@/lib/contract/permissions'
import { useApiMutation, useApiQuery } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Confirm } from '@/lib/portal/ui/confirm'
import { richTags } from '@/lib/portal/ui/inline-code'
import { useMay } from '@/lib/portal/ui/role'
import { RescueDialog } from '../../rescue-dialog'
import { ResetDialog } from '../../reset-dialog'

export function PartnerTeam({ partnerId: id }: { partnerId: string }) {
  const query = useApiQuery('GET /platform/partners/{id}/teammates', { params: { id } }, { refetchInterval: 10_000 })
  const invite = useApiMutation('POST /platform/partners/{id}/invitations')
  const change = useApiMutation('PATCH /platform/partners/{id}/teammates/{teammate_id}')
  const remove = useApiMutation('DELETE /platform/partners/{id}/teammates/{teammate_id}')
  const reset = useApiMutation('POST /platform/partners/{id}/teammates/{teammate_id}/reset-links')
  const seesLinks = useMay('accounts.manage')
  const ownEmail = useAccount().data?.email
  return (
    <TeamCard
      query={query}
      readOnly={!useMay('platform.manage')}
      roles={partnerRoles}
      usualRole={query.data?.data.length ? 'developer' : 'owner'}
      invite={(body) => invite.mutateAsync({ params: { id }, body })}
      changeRole={(teammate_id, role, query) =>
        change.mutateAsync({ params: { id, teammate_id }, query, body: { role } })
      }
      remove={(teammate_id, query) => remove.mutateAsync({ params: { id, teammate_id }, query })}
      actionsFor={({ id: teammate_id, email, second_factor }) =>
        email === ownEmail ? null : seesLinks ? (
          <>
            <ResetDialog email={email} makeLink={() => reset.mutateAsync({ params: { id, teammate_id } })} />
            <RescueDialog id={teammate_id} email={email} hasFactor={second_factor} />
          </>
        ) : (
          <MailReset email={email} params={{ id, teammate_id }} />
        )
      }
    />
  )
}

function MailReset({ email, params }: { email: string; params: { id: string; teammate_id: string } }) {
  const t = useTranslations('roles.mailReset')
  const mail = useApiMutation('POST /platform/partners/{id}/teammates/{teammate_id}/reset-mails', {
    onSuccess: ({ mailed, mail_queued }) =>
      mailed || mail_queued ? toast.success(t(mailed ? 'mailed' : 'queued')) : toast.error(t('refused')),
  })
  return (
    <Confirm
      trigger={<Button size="sm">{t('title')}</Button>}
      title={t('title')}
      description={t.rich('text', { ...richTags, email })}
      action={t('submit')}
      variant="primary"
      onConfirm={() => mail.mutateAsync({ params })}
    />
  )
}
