'use client'

import { KeyRound, Plus } from 'lucide-react'
import { useNow, useTranslations } from 'next-intl'
import { useState } from 'react'
import { toast } from 'sonner'
import { RoleField } from '@/app/(auth)/role-field'
import { limits } from '@/lib/contract/limits'
import { type KeyRole, keyRoles } from '@/lib/contract/permissions'
import { type Output, useApiMutation, useApiQuery } from '@/lib/portal/ui/api'
import { Badge } from '@/lib/portal/ui/badge'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Confirm } from '@/lib/portal/ui/confirm'
import { Dialog } from '@/lib/portal/ui/dialog'
import { EmptyState } from '@/lib/portal/ui/empty-state'
import { Field, Input, Select } from '@/lib/portal/ui/field'
import { Form, useForm } from '@/lib/portal/ui/form'
import { richTags } from '@/lib/portal/ui/inline-code'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Table } from '@/lib/portal/ui/table'
import { Actor } from '../audit/actor'
import { LastUse } from './last-use'
import { ShownOnce } from './shown-once'

type ApiKey = Output<'GET /api-keys' | 'GET /platform/keys'>['data'][number]

const DAY_MS = 86_400_000
const SOON_MS = 7 * DAY_MS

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
  const details = useTranslations('security.keys')
  const roles = useTranslations('roles')
  const roleOf = (key: ApiKey) => 'role' in key && roles(`names.${key.role}`)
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
          { header: t('name'), cell: (key) => <KeyName apiKey={key} role={roleOf(key)} /> },
          ...(of === 'partner' ? [{ header: roles('role'), from: 'sm' as const, cell: roleOf }] : []),
          { header: t('created'), from: 'md', cell: (key) => <Origin apiKey={key} /> },
          { header: details('lastUsed'), from: 'sm', cell: (key) => <LastUse at={key.last_used_at} /> },
          { header: t('actions'), hideHeader: true, align: 'right', cell: (key) => <Revoke of={of} apiKey={key} /> },
        ]}
      />
    </Card>
  )
}

function KeyName({ apiKey: { name, masked, expires_at }, role }: { apiKey: ApiKey; role: string | false }) {
  const t = useTranslations('accounts.keys')
  return (
    <>
      {name ? (
        <span translate="no" className="line-clamp-2 font-medium wrap-anywhere">
          {name}
        </span>
      ) : (
        <span className="text-muted block">{t('unnamed')}</span>
      )}
      <span className="text-muted flex flex-wrap items-center gap-x-2 text-xs">
        <code>{masked}</code>
        <span className="sm:hidden">{role}</span>
        {expires_at && <Expiry at={expires_at} />}
      </span>
    </>
  )
}

function Expiry({ at }: { at: string }) {
  const t = useTranslations('security.keys')
  const left = Date.parse(at) - useNow({ updateInterval: 10_000 }).getTime()
  if (left <= 0) return <Badge tone="danger">{t('expired')}</Badge>
  const until = <span>{t.rich('until', { date: () => <LocalTime value={at} format="date" /> })}</span>
  return left < SOON_MS ? <Badge tone="warning">{until}</Badge> : until
}

function Origin({ apiKey: { created_at, created_by } }: { apiKey: ApiKey }) {
  return (
    <>
      <LocalTime value={created_at} format="date" />
      <span className="text-muted block text-xs">{created_by && <Actor {...created_by} />}</span>
    </>
  )
}

function NewKey({ of }: Of) {
  const t = useTranslations('accounts.keys')
  const details = useTranslations('security.keys')
  const create = useApiMutation(`POST ${kinds[of].path}`)
  // Fixed, so that a second press after a lost answer is the same request.
  const [openedAt] = useState(Date.now)
  const form = useForm({
    values: { name: '', role: 'developer' as KeyRole, days: '' },
    submit({ name, role, days }) {
      const expires_at = days ? new Date(openedAt + Number(days) * DAY_MS).toISOString() : undefined
      return create.mutateAsync({ body: { name, expires_at, ...(of === 'partner' && { role }) } })
    },
    after: 'stay',
  })
  if (form.result) return <ShownOnce text={form.result.key} name={t('key')} note={t('shownOnce')} />
  return (
    <Form form={form} action={t('create')} explained={['name']}>
      <Field label={t('name')} hint={t('nameHint')} optional={of === 'partner'} error={form.faultIn('name')}>
        <Input required={of === 'platform'} autoComplete="off" maxLength={limits.textLength} {...form.bind('name')} />
      </Field>
      {of === 'partner' && (
        <RoleField roles={keyRoles} value={form.values.role} onChange={(role) => form.set('role', role)} />
      )}
      <Field label={details('expiry')}>
        <Select {...form.bind('days')}>
          <option value="">{details('never')}</option>
          {[1, 7, 30, 90, 365].map((days) => (
            <option key={days} value={days}>
              {details('inDays', { days })}
            </option>
          ))}
        </Select>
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
