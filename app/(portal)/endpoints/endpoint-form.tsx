'use client'

import { useTranslations } from 'next-intl'
import { FormProvider, useForm } from 'react-hook-form'
import type { Endpoint, NewEndpoint } from '@/lib/contract/endpoints'
import { limits } from '@/lib/contract/limits'
import { Button } from '@/lib/portal/ui/button'
import { DialogActions } from '@/lib/portal/ui/dialog'
import { Field, Input } from '@/lib/portal/ui/field'
import { richTags } from '@/lib/portal/ui/inline-code'
import { ProblemNotice, useFieldError } from '@/lib/portal/ui/problem'
import { UrlInput } from './endpoint-url'
import { settingsOf, valuesOf } from './endpoint-values'
import { EventFields } from './event-fields'
import { HeaderFields } from './header-fields'

type Props = {
  endpoint?: Endpoint
  action: string
  busy: boolean
  error: Error | null
  onSubmit: (settings: NewEndpoint) => void
}

export function EndpointForm({ endpoint, action, busy, error, onSubmit }: Props) {
  const t = useTranslations('endpoints.form')
  const fieldError = useFieldError()
  const form = useForm({ defaultValues: valuesOf(endpoint) })
  const max = limits.maxInFlight
  const validateMax = (text: string) =>
    (Number.isInteger(Number(text)) && Number(text) >= 1 && Number(text) <= max) || t('maxInFlightRange', { max })

  return (
    <FormProvider {...form}>
      <form className="space-y-5" onSubmit={form.handleSubmit((values) => onSubmit(settingsOf(values, endpoint)))}>
        <Field label={t('url')} hint={t.rich('urlHint', richTags)} error={fieldError(error, 'url')}>
          <UrlInput {...form.register('url')} />
        </Field>
        <Field optional label={t('description')} error={fieldError(error, 'description')}>
          <Input autoComplete="off" {...form.register('description')} />
        </Field>
        {!endpoint?.sandbox && <EventFields offerSandbox={!endpoint} />}
        <HeaderFields error={error} />
        <Field
          label={t('maxInFlight')}
          hint={t('maxInFlightHint', { max })}
          error={form.formState.errors.maxInFlight?.message}
        >
          <Input
            inputMode="numeric"
            className="max-w-24"
            {...form.register('maxInFlight', { validate: validateMax })}
          />
        </Field>
        <ProblemNotice error={error} except={['url', 'description', 'headers']} />
        <DialogActions>
          <Button type="submit" variant="primary" busy={busy}>
            {action}
          </Button>
        </DialogActions>
      </form>
    </FormProvider>
  )
}
