'use client'

import { Trash2 } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useTranslations } from 'next-intl'
import { useState } from 'react'
import { toast } from 'sonner'
import { Form } from '@/app/(auth)/form'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Dialog, DialogActions } from '@/lib/portal/ui/dialog'
import { Field, Input } from '@/lib/portal/ui/field'
import { richTags } from '@/lib/portal/ui/inline-code'
import { ProblemNotice } from '@/lib/portal/ui/problem'

export function EraseCard({ partnerId }: { partnerId: string }) {
  const t = useTranslations('accounts.console.erase')
  const dialog = (
    <Dialog
      trigger={
        <Button size="sm" icon={<Trash2 />} className="text-danger">
          {t('action')}
        </Button>
      }
      title={t('title')}
      description={t.rich('confirm', { ...richTags, id: partnerId })}
    >
      <EraseForm id={partnerId} />
    </Dialog>
  )
  return <Card title={t('title')} description={t('text')} actions={dialog} />
}

function EraseForm({ id }: { id: string }) {
  const t = useTranslations('accounts.console.erase')
  const router = useRouter()
  const [mistyped, setMistyped] = useState(false)
  const { mutate, error, isPending, isSuccess } = useApiMutation('DELETE /platform/partners/{id}', {
    onSuccess() {
      toast.success(t('done'))
      router.replace('/admin')
    },
  })

  function erase({ typed }: { typed: string }) {
    const matches = typed.trim() === id
    setMistyped(!matches)
    if (matches) mutate({ params: { id } })
  }

  return (
    <Form onValues={erase}>
      <Field label={t('label')} error={mistyped && t('mistyped')}>
        <Input name="typed" autoComplete="off" autoCapitalize="none" spellCheck={false} className="font-mono" />
      </Field>
      <ProblemNotice error={error} />
      <DialogActions>
        <Button type="submit" variant="danger" busy={isPending || isSuccess}>
          {t('submit')}
        </Button>
      </DialogActions>
    </Form>
  )
}
