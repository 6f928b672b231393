'use client'

import { Pencil, Trash } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useFormatter, useTranslations } from 'next-intl'
import { toast } from 'sonner'
import type { Endpoint } from '@/lib/contract/endpoints'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Confirm } from '@/lib/portal/ui/confirm'
import { Copyable } from '@/lib/portal/ui/copy-button'
import { Dialog } from '@/lib/portal/ui/dialog'
import { Fact, Facts } from '@/lib/portal/ui/facts'
import { InlineCode } from '@/lib/portal/ui/inline-code'
import { readableUrl } from '@/lib/portal/ui/readable-url'
import { Can } from '@/lib/portal/ui/role'
import { Backlog } from '../backlog'
import { EndpointForm } from '../endpoint-form'
import { EndpointUrl } from '../endpoint-url'
import { changedSettings, receivesOf } from '../endpoint-values'
import { BacklogTime } from './backlog-time'

export function SettingsCard({ endpoint }: { endpoint: Endpoint }) {
  const t = useTranslations('endpoints')
  const order = useTranslations('order')
  const format = useFormatter()
  const headers = Object.keys(endpoint.headers)
  const words = useTranslations('platform.filter')
  const receives = receivesOf(endpoint.event_types)
  const events = receives === 'chosen' ? <Names names={endpoint.event_types!} /> : words(receives)
  return (
    <Card
      title={t('settings')}
      actions={
        <Can permission="webhooks.manage">
          <EditDialog endpoint={endpoint} />
          <DeleteDialog endpoint={endpoint} />
        </Can>
      }
    >
      <Facts>
        <Fact label="URL">
          <Copyable name="URL" text={readableUrl(endpoint.url)} />
        </Fact>
        <Fact label="ID">
          <Copyable name="ID" text={endpoint.id} />
        </Fact>
        <Fact label={t('events')}>{endpoint.sandbox ? t('samplesOnly') : events}</Fact>
        <Fact label={t('form.headers')}>{headers.length > 0 ? <Names names={headers} /> : '—'}</Fact>
        <Fact label={t('form.maxInFlight')}>{endpoint.max_in_flight}</Fact>
        <Fact label={order('rate')}>
          {endpoint.max_per_second ? format.number(endpoint.max_per_second) : order('noLimit')}
        </Fact>
        {!endpoint.sandbox && <Fact label={order('order')}>{order(endpoint.ordered ? 'inOrder' : 'anyOrder')}</Fact>}
        <Fact label={t('waiting')}>
          <Backlog pending={endpoint.health.pending} />
          <BacklogTime endpoint={endpoint} />
        </Fact>
      </Facts>
    </Card>
  )
}

function Names({ names }: { names: string[] }) {
  return (
    <span className="flex flex-wrap gap-1.5">
      {names.map((name) => (
        <InlineCode key={name}>{name}</InlineCode>
      ))}
    </span>
  )
}

function EditDialog({ endpoint }: { endpoint: Endpoint }) {
  const t = useTranslations()
  const update = useApiMutation('PATCH /endpoints/{id}', { onSuccess: () => toast.success(t('common.saved')) })
  return (
    <Dialog
      wide
      title={t('endpoints.form.editTitle')}
      trigger={
        <Button size="sm" icon={<Pencil />}>
          {t('endpoints.edit')}
        </Button>
      }
    >
      <EndpointForm
        endpoint={endpoint}
        action={t('common.save')}
        submit={(values, changes) =>
          update.mutateAsync({ params: { id: endpoint.id }, body: changedSettings(values, changes, endpoint) })
        }
      />
    </Dialog>
  )
}

function DeleteDialog({ endpoint }: { endpoint: Endpoint }) {
  const t = useTranslations('endpoints.delete')
  const router = useRouter()
  const remove = useApiMutation('DELETE /endpoints/{id}', {
    onSuccess() {
      toast.success(t('done'))
      router.replace('/endpoints')
    },
  })
  return (
    <Confirm
      title={t('title')}
      description={t.rich('text', { url: () => <EndpointUrl url={endpoint.url} className="text-ink font-medium" /> })}
      action={t('confirm')}
      onConfirm={() => remove.mutateAsync({ params: { id: endpoint.id } })}
      trigger={
        <Button size="sm" icon={<Trash />}>
          {t('open')}
        </Button>
      }
    />
  )
}
