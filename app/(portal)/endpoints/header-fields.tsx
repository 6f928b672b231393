'use client'

import { Plus, X } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { useRef } from 'react'
import { limits } from '@/lib/contract/limits'
import { Button } from '@/lib/portal/ui/button'
import { FieldError, Input } from '@/lib/portal/ui/field'
import type { FormState } from '@/lib/portal/ui/form'
import { InlineCode } from '@/lib/portal/ui/inline-code'
import type { EndpointValues, HeaderRow } from './endpoint-values'

const plain = { autoComplete: 'off', autoCapitalize: 'none', spellCheck: false, className: 'font-mono text-code' }

const comparable = (name: string) => name.trim().toLowerCase()

const keepsValue = ({ name, savedAs }: HeaderRow) => savedAs !== undefined && comparable(name) === comparable(savedAs)

export function faultInHeaders(rows: HeaderRow[]) {
  // The request is an object, where a repeated name would silently replace the first.
  const names = rows.map(({ name }) => comparable(name)).filter(Boolean)
  if (new Set(names).size < names.length) return 'repeatedHeader'
  if (rows.some((row) => row.savedAs && !keepsValue(row) && !row.value.trim())) return 'renamedHeader'
}

export function HeaderFields({ form }: { form: FormState<EndpointValues> }) {
  const t = useTranslations('endpoints.form')
  const addButton = useRef<HTMLButtonElement>(null)
  const rows = form.values.headers
  const fault = form.faultIn('headers')
  const refusedName = form.error?.faults[0]?.field.slice('headers.'.length)
  const bind = (row: HeaderRow, part: 'name' | 'value') => ({
    value: row[part],
    onChange: ({ target }: { target: HTMLInputElement }) =>
      form.set('headers', rows.with(rows.indexOf(row), { ...row, [part]: target.value })),
  })
  function remove(index: number) {
    form.set('headers', rows.toSpliced(index, 1))
    addButton.current?.focus()
  }

  return (
    <fieldset className="min-w-0 space-y-2">
      <legend className="mb-0.5 font-medium">{t('headers')}</legend>
      <p className="text-code text-muted">{t('headersHint')}</p>
      {rows.map((row, index) => (
        <div key={index} className="flex items-center gap-2">
          <Input
            {...plain}
            autoFocus={!row.savedAs}
            aria-label={t('headerName')}
            placeholder={t('headerName')}
            {...bind(row, 'name')}
          />
          <Input
            {...plain}
            aria-label={t('headerValue')}
            placeholder={t(keepsValue(row) ? 'headerKept' : 'headerValue')}
            {...bind(row, 'value')}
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
        {fault && (
          <>
            {refusedName && <InlineCode>{refusedName}</InlineCode>} {fault}
          </>
        )}
      </FieldError>
      {rows.length < limits.endpointHeaders && (
        <Button
          ref={addButton}
          size="sm"
          icon={<Plus />}
          onClick={() => form.set('headers', [...rows, { name: '', value: '' }])}
        >
          {t('addHeader')}
        </Button>
      )}
    </fieldset>
  )
}
