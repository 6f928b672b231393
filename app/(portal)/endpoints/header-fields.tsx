'use client'

import { Plus, X } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { useFieldArray, useFormContext, useFormState } from 'react-hook-form'
import { limits } from '@/lib/contract/limits'
import { ApiError } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { FieldError, Input } from '@/lib/portal/ui/field'
import { InlineCode } from '@/lib/portal/ui/inline-code'
import { useFieldError } from '@/lib/portal/ui/problem'
import type { EndpointValues } from './endpoint-values'

const plain = { autoComplete: 'off', spellCheck: false, className: 'font-mono text-code' }

export function HeaderFields({ error }: { error: Error | null }) {
  const t = useTranslations('endpoints.form')
  const refusal = useFieldError()(error, 'headers')
  const refusedName = error instanceof ApiError && error.faults[0]?.field.slice('headers.'.length)
  const { register, control } = useFormContext<EndpointValues>()
  const { errors } = useFormState({ control })
  const { fields, append, remove } = useFieldArray({
    control,
    name: 'headers',
    rules: {
      // The request is an object, where a repeated name would silently replace the first.
      validate(headers) {
        const names = headers.map(({ name }) => name.trim().toLowerCase()).filter(Boolean)
        return new Set(names).size === names.length || t('repeatedHeader')
      },
    },
  })

  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="mb-0.5 font-medium">{t('headers')}</legend>
      <p className="text-code text-muted">{t('headersHint')}</p>
      {fields.map(({ id }, index) => (
        <div key={id} className="flex items-center gap-2">
          <Input
            {...plain}
            aria-label={t('headerName')}
            placeholder={t('headerName')}
            {...register(`headers.${index}.name`)}
          />
          <Input
            {...plain}
            aria-label={t('headerValue')}
            placeholder={t('headerValue')}
            {...register(`headers.${index}.value`)}
          />
          <Button
            variant="ghost"
            size="icon"
            icon={<X />}
            aria-label={t('removeHeader')}
            onClick={() => remove(index)}
          />
        </div>
      ))}
      <FieldError>
        {errors.headers?.root?.message ??
          (refusal && (
            <>
              {refusedName && <InlineCode>{refusedName}</InlineCode>} {refusal}
            </>
          ))}
      </FieldError>
      {fields.length < limits.endpointHeaders && (
        <Button size="sm" icon={<Plus />} onClick={() => append({ name: '', value: '' })}>
          {t('addHeader')}
        </Button>
      )}
    </fieldset>
  )
}
