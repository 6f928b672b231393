'use client'

import { KeyRound, Plus } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import { limits } from '@/lib/contract/limits'
import { type Output, useApiMutation, useApiQuery } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Confirm } from '@/lib/portal/ui/confirm'
import { Dialog } from '@/lib/portal/ui/dialog'
import { EmptyState } from '@/lib/portal/ui/empty-state'
import { Field, Input } from '@/lib/portal/ui/field'
import { Form, useForm } from '@/lib/portal/ui/form'
import { richTags } from '@/lib/portal/ui/inline-code'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { type Column, Table } from '@/lib/portal/ui/table'
import { ShownOnce } from './shown-once'

type ApiKey = Output<'GET /api-keys' | 'GET /platform/keys'>['data'][number]

const kinds = {
  partner: { path: '/api-keys', words: 'accounts.keys' },
  platform: { path: '/platform/keys', words: 'platform.keys' },
} as const

type Of = { of: keyof typeof kinds }

/** A partner's API keys, or the platform's keys. */
export function ApiKeysCard({ of = 'partner' }: Partial<Of>) {
  const t = useTranslations('accounts.keys')
  const own = useTranslations(kinds[of].words)
  const query = useApiQuery(`GET ${kinds[of].path}`, {}, { refetchInterval: 10_000 })
  const lastUsed: Column<ApiKey> = {
    header: useTranslations('platform.keys')('lastUsed'),
    from: 'sm',
    cell: (key) => <LastUse apiKey={key} />,
  }
  const trigger = (
    <Button size="sm" icon={<Plus />}>
      {t('create')}
    </Button>
  )
  const create = (
    <Dialog trigger={trigger} title={own('newTitle')}>
      <NewKey of={of} />
    </Dialog>
  )
  return (
    <Card flush title={own('title')} description={own.rich('description', richTags)} actions={create}>
      <Table
        label={own('title')}
        query={query}
        rows={({ data }): ApiKey[] => data}
        rowKey={({ id }) => id}
        empty={
          <EmptyState icon={<KeyRound />} title={own('emptyTitle')} description={own.rich('emptyText', richTags)} />
        }
        columns={[
          { header: t('name'), cell: (key) => <KeyName apiKey={key} /> },
          { header: t('key'), from: 'sm', cell: (key) => <code className="text-code">{key.masked}</code> },
          { header: t('created'), from: 'md', cell: (key) => <LocalTime value={key.created_at} format="date" /> },
          ...(of === 'platform' ? [lastUsed] : []),
          { header: t('actions'), hideHeader: true, align: 'right', cell: (key) => <Revoke of={of} apiKey={key} /> },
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

function LastUse({ apiKey }: { apiKey: ApiKey }) {
  const t = useTranslations('platform.keys')
  const at = 'last_used_at' in apiKey && apiKey.last_used_at
  return at ? <LocalTime value={at} /> : <span className="text-muted">{t('neverUsed')}</span>
}

function NewKey({ of }: Of) {
  const t = useTranslations('accounts.keys')
  const create = useApiMutation(`POST ${kinds[of].path}`)
  const form = useForm({ values: { name: '' }, submit: (body) => create.mutateAsync({ body }), after: 'stay' })
  if (form.result) return <ShownOnce text={form.result.key} name={t('key')} note={t('shownOnce')} />
  return (
    <Form form={form} action={t('create')} explained={['name']}>
      <Field label={t('name')} hint={t('nameHint')} optional={of === 'partner'} error={form.faultIn('name')}>
        <Input required={of === 'platform'} autoComplete="off" maxLength={limits.textLength} {...form.bind('name')} />
      </Field>
    </Form>
  )
}

function Revoke({ of, apiKey }: Of & { apiKey: ApiKey }) {
  const own = useTranslations(kinds[of].words)
  const t = useTranslations('accounts.keys')
  const revoke = useApiMutation(`DELETE ${kinds[of].path}/{id}`, { onSuccess: () => toast.success(t('revoked')) })
  return (
    <Confirm
      trigger={<Button size="sm">{t('revoke')}</Button>}
      title={t('revokeTitle')}
      description={own.rich('revokeText', { ...richTags, key: apiKey.masked })}
      action={t('revoke')}
      onConfirm={() => revoke.mutateAsync({ params: { id: apiKey.id } })}
    />
  )
}
