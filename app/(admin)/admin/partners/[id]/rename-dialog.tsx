'use client'

import { Pencil } from 'lucide-react'
import { useTranslations } from 'next-intl'
import { useState } from 'react'
import { Form } from '@/app/(auth)/form'
import { limits } from '@/lib/contract/limits'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Dialog, DialogActions } from '@/lib/portal/ui/dialog'
import { Field, Input } from '@/lib/portal/ui/field'
import { ProblemNotice, useFieldError } from '@/lib/portal/ui/problem'

export function RenameDialog({ partner: { id, name } }: { partner: { id: string; name: string } }) {
  const t = useTranslations('accounts.console')
  const fieldError = useFieldError()
  const [open, setOpen] = useState(false)
  const { mutate, reset, error, isPending } = useApiMutation('PUT /platform/partners/{id}', {
    onSuccess: () => setOpen(false),
  })
  const trigger = (
    <Button icon={<Pencil />} onClick={reset}>
      {t('rename')}
    </Button>
  )
  return (
    <Dialog open={open} onOpenChange={setOpen} trigger={trigger} title={t('rename')}>
      <Form<'name'> onValues={(body) => mutate({ params: { id }, body })}>
        <Field label={t('create.name')} error={fieldError(error, 'name')}>
          <Input name="name" defaultValue={name} required autoComplete="off" maxLength={limits.textLength} />
        </Field>
        <ProblemNotice error={error} except={['name']} />
        <DialogActions>
          <Button type="submit" variant="primary" busy={isPending}>
            {t('rename')}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  )
}
