'use client'

import { useTranslations } from 'next-intl'
import { ShownOnce } from '@/app/(portal)/settings/shown-once'
import type { Link } from '@/lib/contract/accounts'
import { Button } from '@/lib/portal/ui/button'
import { Dialog } from '@/lib/portal/ui/dialog'
import { Form, useForm } from '@/lib/portal/ui/form'
import { richTags } from '@/lib/portal/ui/inline-code'

type Props = { email: string; makeLink: () => Promise<Link> }

/** For an admin, who copies the link. */
export function ResetDialog({ email, makeLink }: Props) {
  const t = useTranslations('accounts.console.reset')
  return (
    <Dialog
      trigger={<Button size="sm">{t('title')}</Button>}
      title={t('title')}
      description={t.rich('text', { ...richTags, email })}
    >
      <ResetLink makeLink={makeLink} />
    </Dialog>
  )
}

function ResetLink({ makeLink }: Pick<Props, 'makeLink'>) {
  const t = useTranslations('accounts.console.reset')
  const form = useForm({ values: {}, submit: () => makeLink(), after: 'stay' })
  if (form.result) return <ShownOnce text={form.result.url} name={t('link')} note={t('note')} />
  return <Form form={form} action={t('submit')} />
}
