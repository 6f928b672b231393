'use client'

import { Send } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { useState } from 'react'
import type { Endpoint } from '@/lib/contract/endpoints'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Dialog, DialogActions } from '@/lib/portal/ui/dialog'
import { Field, Input, Select } from '@/lib/portal/ui/field'
import { richTags } from '@/lib/portal/ui/inline-code'
import { Notice } from '@/lib/portal/ui/notice'
import { ProblemNotice, useFieldError } from '@/lib/portal/ui/problem'
import { LatestDelivery } from '../../deliveries/latest-delivery'
import { useEventTypes } from '../../events/use-event-types'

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
  const fieldError = useFieldError()
  const [type, setType] = useState('webhook.test')
  const { catalog, types } = useEventTypes([type])
  const [message, setMessage] = useState('')
  const send = useApiMutation('POST /endpoints/{id}/test')
  const hasMessage = type === 'webhook.test'

  return (
    <form
      className="space-y-4"
      onSubmit={(event) => {
        event.preventDefault()
        send.mutate({ params: { id: endpoint.id }, body: { type, message: (hasMessage && message) || undefined } })
      }}
    >
      {endpoint.sandbox && (
        <Field label={t('deliveries.type')}>
          <Select translate="no" value={type} onChange={(event) => setType(event.target.value)}>
            {types.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </Select>
        </Field>
      )}
      {hasMessage && (
        <Field optional label={t('endpoints.test.message')} error={fieldError(send.error, 'message')}>
          <Input autoComplete="off" value={message} onChange={(event) => setMessage(event.target.value)} />
        </Field>
      )}
      {endpoint.paused && <Notice tone="warning">{t('endpoints.paused.waits')}</Notice>}
      <ProblemNotice error={send.error ?? catalog.error} except={['message']} />
      {send.data && <LatestDelivery filter={{ event_id: send.data.id }} />}
      <DialogActions closeLabel={t('common.close')}>
        <Button type="submit" variant="primary" busy={send.isPending}>
          {t('endpoints.test.send')}
        </Button>
      </DialogActions>
    </form>
  )
}
