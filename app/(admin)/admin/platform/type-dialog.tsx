'use client'

import { visit } from 'jsonc-parser'
import { useTranslations } from 'next-intl'
import type { ReactElement } from 'react'
import { toast } from 'sonner'
import { limits } from '@/lib/contract/limits'
import type { AddedType } from '@/lib/contract/operations/added-types'
import type { TypeFaultReason } from '@/lib/contract/problem'
import { typeLimits } from '@/lib/contract/type-limits'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Dialog } from '@/lib/portal/ui/dialog'
import { Field, Input, Textarea } from '@/lib/portal/ui/field'
import { Form, useForm } from '@/lib/portal/ui/form'
import { InlineCode, richTags } from '@/lib/portal/ui/inline-code'
import { useFieldError } from '@/lib/portal/ui/problem'

const starter = {
  schema: {
    type: 'object',
    properties: { lesson_id: { type: 'string' } },
    required: ['lesson_id'],
    additionalProperties: false,
  },
  example: { lesson_id: 'sample-lesson' },
}

const jsonFields = ['schema', 'example'] as const
const asCode = { required: true, autoComplete: 'off', autoCapitalize: 'none', spellCheck: false }

/** `added` is the type to change. A new one may have none of the `taken` names, since the API would replace that type. */
type Props = { added?: AddedType; taken?: string[] }

export function TypeDialog({ trigger, ...props }: Props & { trigger: ReactElement }) {
  const t = useTranslations('platform.types')
  return (
    <Dialog
      wide
      trigger={trigger}
      title={props.added?.type ?? t('newTitle')}
      description={props.added && t('editText')}
    >
      <TypeForm {...props} />
    </Dialog>
  )
}

const readJson = (text: string) => JSON.parse(text.trim())

/** `JSON.parse` says where only in English, and each browser in its own words. */
function placeOfMistake(text: string) {
  let place: { line: number; column: number } | undefined
  visit(
    text,
    { onError: (_code, _offset, _length, line, column) => (place ??= { line: line + 1, column: column + 1 }) },
    { disallowComments: true },
  )
  return place ?? { line: 1, column: 1 }
}

function TypeForm({ added, taken = [] }: Props) {
  const t = useTranslations('platform.types')
  const fieldError = useFieldError()
  const save = useApiMutation('PUT /platform/event-types/{type}', { onSuccess: () => toast.success(t('saved')) })

  function checkName(type: string) {
    // A name of dots alone would be read as a step in the URL's path.
    if (!/\w/.test(type)) return t.rich('typeHint', richTags)
    return taken.includes(type.trim().toLowerCase()) && t('taken')
  }
  function checkJson(text: string) {
    try {
      readJson(text)
    } catch {
      return t('notJson', placeOfMistake(text))
    }
  }

  const form = useForm({
    values: {
      type: added?.type ?? '',
      en: added?.description.en ?? '',
      ru: added?.description.ru ?? '',
      schema: JSON.stringify((added ?? starter).schema, null, 2),
      example: JSON.stringify((added ?? starter).example, null, 2),
    },
    check: ({ type, schema, example }) => ({
      type: checkName(type),
      schema: checkJson(schema),
      example: checkJson(example),
    }),
    submit: ({ type, en, ru, schema, example }) =>
      save.mutateAsync({
        params: { type: type.trim() },
        body: { description: { en, ru }, schema: readJson(schema), example: readJson(example) },
      }),
  })

  function faultIn(field: 'type' | 'schema' | 'example') {
    const fault = form.error?.faults.find((each) => each.field.split(/[.[]/)[0] === field)
    if (!fault) return form.faultIn(field)
    // With no reason, it is the field's very shape that is wrong.
    if (!fault.reason) return field === 'type' ? t.rich('typeHint', richTags) : t('notAnObject')
    return (
      <>
        {t(`refused.${field}`)} <InlineCode>{field === 'type' ? form.values.type : fault.field}</InlineCode>{' '}
        {t.rich(`reasons.${fault.reason as TypeFaultReason}`, { ...richTags, expected: fault.expected ?? '' })}
      </>
    )
  }

  return (
    <Form form={form} action={t('save')} explained={[...(added ? [] : ['type']), 'description', ...jsonFields]}>
      {!added && (
        <Field label={t('type')} hint={t.rich('typeHint', richTags)} error={faultIn('type')}>
          <Input className="font-mono" maxLength={typeLimits.nameLength} {...asCode} {...form.bind('type')} />
        </Field>
      )}
      <Field label={t('inEnglish')} error={fieldError(form.error, 'description')}>
        <Input lang="en" required maxLength={limits.textLength} {...form.bind('en')} />
      </Field>
      <Field label={t('inRussian')} optional>
        <Input lang="ru" maxLength={limits.textLength} {...form.bind('ru')} />
      </Field>
      {jsonFields.map((field) => (
        <Field key={field} label={t(field)} hint={t.rich(`${field}Hint`, richTags)} error={faultIn(field)}>
          <Textarea
            rows={field === 'schema' ? 12 : 4}
            className="text-code font-mono"
            {...asCode}
            {...form.bind(field)}
          />
        </Field>
      ))}
    </Form>
  )
}
