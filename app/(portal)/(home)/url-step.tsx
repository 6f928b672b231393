'use client'

import { useTranslations } from 'next-intl'
import { useState } from 'react'
import type { Endpoint } from '@/lib/contract/endpoints'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Field } from '@/lib/portal/ui/field'
import { ProblemNotice, useFieldError } from '@/lib/portal/ui/problem'
import { readableUrl } from '@/lib/portal/ui/readable-url'
import { UrlInput } from '../endpoints/endpoint-url'

export function UrlStep({ endpoint, onSaved }: { endpoint?: Endpoint; onSaved: (secret: string) => void }) {
  const t = useTranslations()
  const fieldError = useFieldError()
  const [typed, setTyped] = useState<string>()
  const url = typed ?? (endpoint ? readableUrl(endpoint.url) : '')
  const save = useApiMutation('PUT /webhook', {
    onSuccess(saved) {
      setTyped(readableUrl(saved.url))
      onSaved(saved.secret)
    },
  })

  return (
    <form
      className="space-y-3"
      onSubmit={(event) => {
        event.preventDefault()
        save.mutate({ body: { url } })
      }}
    >
      <div className="flex flex-col gap-2 sm:flex-row sm:items-start">
        <Field label={t('endpoints.form.url')} error={fieldError(save.error, 'url')} className="flex-1">
          <UrlInput value={url} onChange={(event) => setTyped(event.target.value)} />
        </Field>
        <Button type="submit" variant={endpoint ? 'secondary' : 'primary'} busy={save.isPending} className="sm:mt-6.5">
          {t('common.save')}
        </Button>
      </div>
      <ProblemNotice error={save.error} except={['url']} />
    </form>
  )
}
