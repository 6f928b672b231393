'use client'

import { Plus } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useTranslations } from 'next-intl'
import { Form } from '@/app/(auth)/form'
import { limits } from '@/lib/contract/limits'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Dialog, DialogActions } from '@/lib/portal/ui/dialog'
import { Field, Input } from '@/lib/portal/ui/field'
import { richTags } from '@/lib/portal/ui/inline-code'
import { ProblemNotice, useFieldError } from '@/lib/portal/ui/problem'

export function NewPartnerDialog() {
  const t = useTranslations('accounts.console.create')
  const trigger = (
    <Button variant="primary" icon={<Plus />}>
      {t('title')}
    </Button>
  )
  return (
    <Dialog trigger={trigger} title={t('title')}>
      <NewPartnerForm />
    </Dialog>
  )
}

function NewPartnerForm() {
  const t = useTranslations('accounts.console.create')
  const router = useRouter()
  const fieldError = useFieldError()
  const { mutate, error, isPending, isSuccess } = useApiMutation('POST /platform/partners', {
    onSuccess: ({ id }) => router.push(`/admin/partners/${id}`),
  })
  const idRule = t.rich('idRule', richTags)
  const idError = fieldError(error, 'id')
  return (
    <Form<'id' | 'name'> onValues={(body) => mutate({ body })}>
      <Field label={t('name')} error={fieldError(error, 'name')}>
        <Input name="name" required autoComplete="off" maxLength={limits.textLength} />
      </Field>
      <Field
        label={t('id')}
        hint={
          <>
            {t.rich('idHint', richTags)} {idRule}
          </>
        }
        error={idError && (error?.code === 'partner_exists' ? idError : idRule)}
      >
        <Input name="id" required autoComplete="off" autoCapitalize="none" spellCheck={false} className="font-mono" />
      </Field>
      <ProblemNotice error={error} except={['id', 'name']} />
      <DialogActions>
        <Button type="submit" variant="primary" busy={isPending || isSuccess}>
          {t('submit')}
        </Button>
      </DialogActions>
    </Form>
  )
}
