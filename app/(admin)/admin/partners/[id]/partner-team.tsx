'use client'

import { useTranslations } from 'next-intl'
import { ShownOnce } from '@/app/(portal)/settings/shown-once'
import { TeamCard } from '@/app/(portal)/settings/team-card'
import type { Teammate } from '@/lib/contract/accounts'
import { useApiMutation, useApiQuery } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Dialog } from '@/lib/portal/ui/dialog'
import { Form, useForm } from '@/lib/portal/ui/form'
import { richTags } from '@/lib/portal/ui/inline-code'
import { linkTo } from '@/lib/portal/ui/text-link'

export function PartnerTeam({ partnerId: id }: { partnerId: string }) {
  const t = useTranslations('accounts.console.reset')
  const query = useApiQuery('GET /platform/partners/{id}/teammates', { params: { id } }, { refetchInterval: 10_000 })
  const invite = useApiMutation('POST /platform/partners/{id}/invitations')
  const remove = useApiMutation('DELETE /platform/partners/{id}/teammates/{teammate_id}')
  const resetDialog = (teammate: Teammate) => (
    <Dialog
      trigger={<Button size="sm">{t('title')}</Button>}
      title={t('title')}
      description={t.rich('text', { ...richTags, email: teammate.email })}
    >
      <ResetLink params={{ id, teammate_id: teammate.id }} />
    </Dialog>
  )
  return (
    <TeamCard
      query={query}
      invite={(body) => invite.mutateAsync({ params: { id }, body })}
      remove={(teammate_id) => remove.mutateAsync({ params: { id, teammate_id } })}
      actionsFor={resetDialog}
      adviceIfTaken={(email) => <FindHolder email={email} />}
    />
  )
}

function FindHolder({ email }: { email: string }) {
  const t = useTranslations('accounts.console')
  return <p className="text-muted">{t.rich('findHolder', { link: linkTo(`/admin?q=${encodeURIComponent(email)}`) })}</p>
}

function ResetLink({ params }: { params: { id: string; teammate_id: string } }) {
  const t = useTranslations('accounts.console.reset')
  const create = useApiMutation('POST /platform/partners/{id}/teammates/{teammate_id}/reset-links')
  const form = useForm({ values: {}, submit: () => create.mutateAsync({ params }), after: 'stay' })
  if (form.result) return <ShownOnce text={form.result.url} name={t('link')} note={t('note')} />
  return <Form form={form} action={t('submit')} />
}
