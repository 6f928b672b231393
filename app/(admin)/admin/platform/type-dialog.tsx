'use client'

import { useTranslations } from 'next-intl'
import { type ReactElement, type ReactNode, useState } from 'react'
import { toast } from 'sonner'
import { Form } from '@/app/(auth)/form'
import { limits } from '@/lib/contract/limits'
import type { AddedType } from '@/lib/contract/operations/added-types'
import { typeLimits } from '@/lib/contract/type-limits'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Dialog, DialogActions } from '@/lib/portal/ui/dialog'
import { Field, Input, Textarea } from '@/lib/portal/ui/field'
import { richTags } from '@/lib/portal/ui/inline-code'
import { ProblemNotice, useFieldError } from '@/lib/portal/ui/problem'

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
  const [open, setOpen] = useState(false)
  return (
    <Dialog
      wide
      trigger={trigger}
      open={open}
      onOpenChange={setOpen}
      title={props.added?.type ?? t('newTitle')}
      description={props.added && t('editText')}
    >
      <TypeForm {...props} onSaved={() => setOpen(false)} />
    </Dialog>
  )
}

/** What is wrong with a schema is too particular to translate, so the cause is quoted. */
const quoted = (lead: string, cause: string) => (
  <>
    {lead}{' '}
    <code lang="en" translate="no">
      {cause}
    </code>
  </>
)

function TypeForm({ added, taken = [], onSaved }: Props & { onSaved: () => void }) {
  const t = useTranslations('platform.types')
  const fieldError = useFieldError()
  const [unsent, setUnsent] = useState<Record<string, ReactNode>>({})
  const { mutate, reset, error, isPending } = useApiMutation('PUT /platform/event-types/{type}', {
    onSuccess() {
      toast.success(t('saved'))
      onSaved()
    },
  })

  function save(values: Record<'type' | 'en' | 'ru' | 'schema' | 'example', string>) {
    const type = added?.type ?? values.type.trim().toLowerCase()
    const faults: typeof unsent = taken.includes(type) ? { type: t('taken') } : {}
    // A name of dots alone would be read as a step in the URL's path.
    if (!/\w/.test(type)) faults.type = t.rich('typeHint', richTags)
    const [schema, example] = jsonFields.map((field) => {
      try {
        return JSON.parse(values[field].trim())
      } catch (cause) {
        faults[field] = quoted(t('notJson'), (cause as Error).message)
      }
    })
    setUnsent(faults)
    if (Object.keys(faults).length) return reset()
    mutate({ params: { type }, body: { description: { en: values.en, ru: values.ru }, schema, example } })
  }

  function faultIn(field: 'type' | 'schema' | 'example') {
    const fault = error?.faults.find((each) => each.field.split(/[.[]/)[0] === field)
    return unsent[field] ?? (fault && quoted(t(`refused.${field}`), `${fault.field} ${fault.detail}`))
  }

  return (
    <Form onValues={save}>
      {!added && (
        <Field label={t('type')} hint={t.rich('typeHint', richTags)} error={faultIn('type')}>
          <Input name="type" className="font-mono" maxLength={typeLimits.nameLength} {...asCode} />
        </Field>
      )}
      <Field label={t('inEnglish')} error={fieldError(error, 'description')}>
        <Input name="en" lang="en" required maxLength={limits.textLength} defaultValue={added?.description.en} />
      </Field>
      <Field label={t('inRussian')} optional>
        <Input name="ru" lang="ru" maxLength={limits.textLength} defaultValue={added?.description.ru} />
      </Field>
      {jsonFields.map((field) => (
        <Field key={field} label={t(field)} hint={t.rich(`${field}Hint`, richTags)} error={faultIn(field)}>
          <Textarea
            name={field}
            rows={field === 'schema' ? 12 : 4}
            className="text-code font-mono"
            defaultValue={JSON.stringify((added ?? starter)[field], null, 2)}
            {...asCode}
          />
        </Field>
      ))}
      <ProblemNotice error={error} except={[...(added ? [] : ['type']), 'description', ...jsonFields]} />
      <DialogActions>
        <Button type="submit" variant="primary" busy={isPending}>
          {t('save')}
        </Button>
      </DialogActions>
    </Form>
  )
}
