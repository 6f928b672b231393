'use client'

import { useMutation } from '@tanstack/react-query'
import { UserPlus } from 'lucide-react'
import { useLocale, useTranslations } from 'next-intl'
import type { ReactNode } from 'react'
import { EmailField, LanguageField } from '@/app/(auth)/fields'
import { Form } from '@/app/(auth)/form'
import { ApiError, type Output } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Dialog, DialogActions } from '@/lib/portal/ui/dialog'
import { richTags } from '@/lib/portal/ui/inline-code'
import { ProblemNotice } from '@/lib/portal/ui/problem'
import { ShownOnce } from './shown-once'

export type InviteProps = {
  invite: (invitation: { email: string; language: string }) => Promise<Output<'POST /invitations'>>
  /** What to do about an address that already has an account. */
  adviceIfTaken?: (email: string) => ReactNode
}

export function InviteDialog(props: InviteProps) {
  const t = useTranslations('accounts.team.invite')
  const trigger = (
    <Button size="sm" icon={<UserPlus />}>
      {t('action')}
    </Button>
  )
  return (
    <Dialog trigger={trigger} title={t('title')} description={t('text')}>
      <InviteForm {...props} />
    </Dialog>
  )
}

function InviteForm({ invite, adviceIfTaken }: InviteProps) {
  const t = useTranslations('accounts.team.invite')
  const locale = useLocale()
  const { mutate, data, variables, error, isPending } = useMutation({ mutationFn: invite })
  if (data) {
    const note = t.rich(data.mailed ? 'mailed' : 'notMailed', { ...richTags, email: variables.email.trim() })
    return <ShownOnce text={data.url} name={t('link')} note={note} tone={data.mailed ? 'success' : 'warning'} />
  }
  return (
    <Form<'email' | 'language'> onValues={mutate}>
      <EmailField autoComplete="off" refusal={error} />
      <LanguageField defaultValue={locale} />
      <ProblemNotice error={error} except={['email']} />
      {error instanceof ApiError && error.code === 'account_exists' && adviceIfTaken?.(variables!.email.trim())}
      <DialogActions>
        <Button type="submit" variant="primary" busy={isPending}>
          {t('action')}
        </Button>
      </DialogActions>
    </Form>
  )
}
