'use client'

import { useTranslations } from 'next-intl'
import { QRCodeSVG } from 'qrcode.react'
import { useState } from 'react'
import { CodeField } from '@/app/(auth)/code-field'
import { type Output, useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { CopyField } from '@/lib/portal/ui/copy-button'
import { Dialog } from '@/lib/portal/ui/dialog'
import { Form, useForm } from '@/lib/portal/ui/form'
import { CredentialsForm, useSecondFactor } from './credentials-form'
import { RecoveryCodes } from './recovery-codes'

/** Adds or replaces the second factor: the password, then the QR code and its first code, then the recovery codes. */
export function SetUpDialog({ thenOpen }: { thenOpen?: string }) {
  const t = useTranslations('security.setUp')
  const begin = useApiMutation('POST /account/second-factor')
  const now = useSecondFactor().data?.added_at ? 'replace' : 'add'
  // The last step is still part of adding, though there is a factor by then.
  const [opened, setOpened] = useState<typeof now | null>(null)
  const purpose = opened ?? now
  function onOpenChange(open: boolean) {
    setOpened(open ? now : null)
    if (!open && thenOpen) location.assign(thenOpen)
  }
  const trigger = <Button variant={now === 'add' ? 'primary' : 'secondary'}>{t(`${now}.action`)}</Button>
  return (
    <Dialog trigger={trigger} title={t(`${purpose}.action`)} onOpenChange={onOpenChange}>
      <CredentialsForm action={t('next')} text={t(`${purpose}.text`)} submit={(body) => begin.mutateAsync({ body })}>
        {(begun) => <ScanForm {...begun} />}
      </CredentialsForm>
    </Dialog>
  )
}

function ScanForm({ secret, uri }: Output<'POST /account/second-factor'>) {
  const t = useTranslations('security.setUp')
  const confirm = useApiMutation('POST /account/second-factor/confirm')
  const form = useForm({ values: { code: '' }, submit: (body) => confirm.mutateAsync({ body }), after: 'stay' })
  if (form.result) return <RecoveryCodes codes={form.result.recovery_codes} />
  return (
    <Form form={form} action={t('confirm')} explained={['code']}>
      <p className="text-muted">{t('scan')}</p>
      {/* On the phone that has the app, there is nothing to scan with. */}
      <a href={uri} className="mx-auto block w-fit">
        <QRCodeSVG value={uri} size={208} marginSize={4} title={t('qr')} className="size-52 rounded-lg border" />
      </a>
      <p className="text-muted">{t('type')}</p>
      <CopyField text={secret} name={t('key')} />
      <CodeField appOnly autoFocus error={form.faultIn('code')} {...form.bind('code')} />
    </Form>
  )
}
