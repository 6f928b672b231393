'use client'

import { Send } from 'lucide-react'
import { useTranslations } from 'next-intl'
import type { Endpoint } from '@/lib/contract/endpoints'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Dialog } from '@/lib/portal/ui/dialog'
import { Field, Input, Select } from '@/lib/portal/ui/field'
import { Form, useForm } from '@/lib/portal/ui/form'
import { richTags } from '@/lib/portal/ui/inline-code'
import { Notice } from '@/lib/portal/ui/notice'
import { ProblemNotice } from '@/lib/portal/ui/problem'
import { LatestDelivery } from '../../deliveries/latest-delivery'
import { useEventTypes } from '../../events/use-event-types'

const TEST = 'webhook.test'

export function TestDialog({ endpoint }: { endpoint: Endpoint }) {
  const t = useTranslations('endpoints.test')
  return (
    <Dialog
      wide
      title={t('title')}
      description={t.rich(endpoint.sandbox ? 'sandboxText' : 'liveText', richTags)}
      trigger={
        <Button variant="primary" icon={<Send />}>
          {t('open')}
        </Button>
      }
    >
      <TestForm endpoint={endpoint} />
    </Dialog>
  )
}

function TestForm({ endpoint }: { endpoint: Endpoint }) {
  const t = useTranslations()
  const send = useApiMutation('POST /endpoints/{id}/test')
  const form = useForm({
    values: { type: TEST, message: '' },
    submit: ({ type, message }) =>
      send.mutateAsync({
        params: { id: endpoint.id },
        body: { type, message: (type === TEST && message) || undefined },
      }),
    after: 'stay',
  })
  const { catalog, types } = useEventTypes([form.values.type])

  return (
    <Form form={form} action={t('endpoints.test.send')} closeLabel={t('common.close')} explained={['message']}>
      {endpoint.sandbox && (
        <Field label={t('deliveries.type')}>
          <Select translate="no" {...form.bind('type')}>
            {types.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        </Field>
      )}
      {form.values.type === TEST && (
        <Field optional label={t('endpoints.test.message')} error={form.faultIn('message')}>
          <Input autoComplete="off" {...form.bind('message')} />
        </Field>
      )}
      {endpoint.paused && <Notice tone="warning">{t('endpoints.paused.waits')}</Notice>}
      {!form.error && <ProblemNotice error={catalog.error} />}
      {form.result && <LatestDelivery filter={{ event_id: form.result.id }} />}
    </Form>
  )
}
