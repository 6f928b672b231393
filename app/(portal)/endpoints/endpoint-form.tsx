'use client'

import { useTranslations } from 'next-intl'
import type { Endpoint } from '@/lib/contract/endpoints'
import { limits } from '@/lib/contract/limits'
import { Choice, Field, FieldError, Input } from '@/lib/portal/ui/field'
import { Form, useForm } from '@/lib/portal/ui/form'
import { richTags } from '@/lib/portal/ui/inline-code'
import { Notice } from '@/lib/portal/ui/notice'
import { type EndpointValues, rateOf, valuesOf } from './endpoint-values'
import { EventFields } from './event-fields'
import { faultInHeaders, HeaderFields } from './header-fields'
import { UrlField } from './url-field'
import { isSamePlace } from './url-values'
import { useEndpoints } from './use-endpoints'

type Props = {
  endpoint?: Endpoint
  /** A new endpoint starts as a sandbox. */
  sandbox?: boolean
  action: string
  submit: (values: EndpointValues, changes: Partial<EndpointValues>) => Promise<unknown>
}

const max = limits.maxInFlight
const rates = { min: limits.minPerSecond, max: limits.maxPerSecond }

export function EndpointForm({ endpoint, sandbox, action, submit }: Props) {
  const t = useTranslations('endpoints.form')
  const order = useTranslations('order')
  const endpoints = useEndpoints().data?.data ?? []
  const makesTwin = (url: string) =>
    !(endpoint && isSamePlace(url, endpoint.url)) && endpoints.some((other) => isSamePlace(url, other.url))

  const form = useForm({
    values: { ...valuesOf(endpoint), ...(sandbox && { receives: 'samples' as const }) },
    check({ url, wantsTwin, receives, eventTypes, headers, maxInFlight, maxPerSecond }) {
      const headerFault = faultInHeaders(headers)
      const atOnce = Number(maxInFlight)
      const rate = rateOf(maxPerSecond) ?? rates.max
      return {
        wantsTwin: makesTwin(url) && !wantsTwin && t('twin.unanswered'),
        eventTypes: receives === 'chosen' && eventTypes.length === 0 && t('chooseOne'),
        headers: headerFault && t(headerFault),
        maxInFlight: !(Number.isInteger(atOnce) && atOnce >= 1 && atOnce <= max) && t('maxInFlightRange', { max }),
        maxPerSecond: !(rate >= rates.min && rate <= rates.max) && order('rateRange', rates),
      }
    },
    submit,
    after: endpoint ? 'finish' : 'leave',
  })

  return (
    <Form form={form} action={action} explained={['url', 'description', 'headers']}>
      <UrlField form={form} storedUrl={endpoint?.url} hint={t.rich('urlHint', richTags)} />
      {makesTwin(form.values.url) && !form.busy && (
        <Notice role="status" tone="warning" title={t('twin.title')}>
          <Choice
            label={t('twin.accept')}
            aria-invalid={Boolean(form.faultIn('wantsTwin'))}
            checked={form.values.wantsTwin}
            onChange={({ target }) => form.set('wantsTwin', target.checked)}
          />
          <FieldError>{form.faultIn('wantsTwin')}</FieldError>
        </Notice>
      )}
      <Field optional label={t('description')} error={form.faultIn('description')}>
        <Input autoComplete="off" {...form.bind('description')} />
      </Field>
      {!endpoint?.sandbox && <EventFields form={form} endpoint={endpoint} />}
      <HeaderFields form={form} />
      <Field label={t('maxInFlight')} hint={t('maxInFlightHint', { max })} error={form.faultIn('maxInFlight')}>
        <Input inputMode="numeric" className="max-w-24" {...form.bind('maxInFlight')} />
      </Field>
      <Field optional label={order('rate')} hint={order('rateHint', rates)} error={form.faultIn('maxPerSecond')}>
        <Input inputMode="decimal" className="max-w-24" {...form.bind('maxPerSecond')} />
      </Field>
      {form.values.receives !== 'samples' && (
        <Choice
          label={order('ordered')}
          hint={order('orderedHint')}
          checked={form.values.ordered}
          onChange={({ target }) => form.set('ordered', target.checked)}
        />
      )}
    </Form>
  )
}
