'use client'

import { KeyRound, Plus } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import { Form } from '@/app/(auth)/form'
import { limits } from '@/lib/contract/limits'
import { type Output, useApiMutation, useApiQuery } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Confirm } from '@/lib/portal/ui/confirm'
import { Dialog, DialogActions } from '@/lib/portal/ui/dialog'
import { EmptyState } from '@/lib/portal/ui/empty-state'
import { Field, Input } from '@/lib/portal/ui/field'
import { richTags } from '@/lib/portal/ui/inline-code'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { ProblemNotice } from '@/lib/portal/ui/problem'
import { Table } from '@/lib/portal/ui/table'
import { ShownOnce } from './shown-once'

type ApiKey = Output<'GET /api-keys'>['data'][number]

export function ApiKeysCard() {
  const t = useTranslations('accounts.keys')
  const query = useApiQuery('GET /api-keys', {})
  const trigger = (
    <Button size="sm" icon={<Plus />}>
      {t('create')}
    </Button>
  )
  const create = (
    <Dialog trigger={trigger} title={t('newTitle')}>
      <NewKey />
    </Dialog>
  )
  return (
    <Card flush title={t('title')} description={t.rich('description', richTags)} actions={create}>
      <Table
        label={t('title')}
        query={query}
        rows={({ data }) => data}
        rowKey={({ id }) => id}
        empty={<EmptyState icon={<KeyRound />} title={t('emptyTitle')} description={t('emptyText')} />}
        columns={[
          { header: t('name'), cell: (key) => <KeyName apiKey={key} /> },
          { header: t('key'), from: 'sm', cell: (key) => <code className="text-code">{key.masked}</code> },
          { header: t('created'), from: 'md', cell: (key) => <LocalTime value={key.created_at} format="date" /> },
          { header: t('actions'), hideHeader: true, align: 'right', cell: (key) => <Revoke apiKey={key} /> },
        ]}
      />
    </Card>
  )
}

function KeyName({ apiKey }: { apiKey: ApiKey }) {
  const t = useTranslations('accounts.keys')
  return (
    <>
      {apiKey.name ? (
        <span translate="no" className="line-clamp-2 font-medium wrap-anywhere">
          {apiKey.name}
        </span>
      ) : (
        <span className="text-muted block">{t('unnamed')}</span>
      )}
      <code className="text-muted text-xs sm:hidden">{apiKey.masked}</code>
    </>
  )
}

function NewKey() {
  const t = useTranslations('accounts.keys')
  const { mutate, data, error, isPending } = useApiMutation('POST /api-keys')
  if (data) return <ShownOnce text={data.key} name={t('key')} note={t('shownOnce')} />
  return (
    <Form<'name'> onValues={(body) => mutate({ body })}>
      <Field label={t('name')} hint={t('nameHint')} optional>
        <Input name="name" autoComplete="off" maxLength={limits.textLength} />
      </Field>
      <ProblemNotice error={error} />
      <DialogActions>
        <Button type="submit" variant="primary" busy={isPending}>
          {t('create')}
        </Button>
      </DialogActions>
    </Form>
  )
}

function Revoke({ apiKey }: { apiKey: ApiKey }) {
  const t = useTranslations('accounts.keys')
  const revoke = useApiMutation('DELETE /api-keys/{id}', { onSuccess: () => toast.success(t('revoked')) })
  return (
    <Confirm
      trigger={<Button size="sm">{t('revoke')}</Button>}
      title={t('revokeTitle')}
      description={t.rich('revokeText', { ...richTags, key: apiKey.masked })}
      action={t('revoke')}
      onConfirm={() => revoke.mutateAsync({ params: { id: apiKey.id } })}
    />
  )
}
