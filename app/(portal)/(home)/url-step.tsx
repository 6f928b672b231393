'use client'

import { useTranslations } from 'next-intl'
import type { Endpoint } from '@/lib/contract/endpoints'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Form, useForm } from '@/lib/portal/ui/form'
import type { Secret } from '../endpoints/secret-field'
import { UrlField } from '../endpoints/url-field'
import { urlToSend, urlValuesOf } from '../endpoints/url-values'

export function UrlStep({ endpoint, onSaved }: { endpoint?: Endpoint; onSaved: (secret: Secret) => void }) {
  const t = useTranslations('common')
  const save = useApiMutation('PUT /webhook', { onSuccess: onSaved })
  const form = useForm({
    values: urlValuesOf(endpoint?.url),
    submit: (values) => save.mutateAsync({ body: { url: urlToSend(values, endpoint?.url) } }),
  })
  return (
    <Form form={form} action={t('save')} variant={endpoint ? 'secondary' : 'primary'} explained={['url']}>
      <UrlField form={form} storedUrl={endpoint?.url} />
    </Form>
  )
}
