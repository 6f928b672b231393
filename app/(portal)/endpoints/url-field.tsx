'use client'

import { useTranslations } from 'next-intl'
import type { ReactNode } from 'react'
import { Choice, Field } from '@/lib/portal/ui/field'
import type { FormState } from '@/lib/portal/ui/form'
import { UrlInput } from './endpoint-url'
import { hasBasic, hasUser, type UrlValues } from './url-values'

type Form = Pick<FormState<UrlValues>, 'values' | 'set' | 'faultIn'>

export function UrlField({ form, storedUrl, hint }: { form: Form; storedUrl?: string; hint?: ReactNode }) {
  const t = useTranslations('endpoints.form')
  return (
    <div className="space-y-2">
      <Field label={t('url')} hint={hint} error={form.faultIn('url')}>
        <UrlInput value={form.values.url} onChange={({ target }) => form.set('url', target.value)} />
      </Field>
      {hasBasic(storedUrl) && !hasUser(form.values.url) && (
        <Choice
          label={t('keepBasic')}
          checked={form.values.keepsBasic}
          onChange={({ target }) => form.set('keepsBasic', target.checked)}
        />
      )}
    </div>
  )
}
