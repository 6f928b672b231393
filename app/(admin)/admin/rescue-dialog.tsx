'use client'

import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import { CredentialsForm } from '@/app/(portal)/account/credentials-form'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Confirm } from '@/lib/portal/ui/confirm'
import { Dialog, DialogActions } from '@/lib/portal/ui/dialog'
import { richTags } from '@/lib/portal/ui/inline-code'

type Props = { id: string; email: string; hasFactor: boolean }

/** What an admin can do for another's account, be it a teammate's or an operator's. */
export function RescueDialog({ id, email, hasFactor }: Props) {
  const t = useTranslations('security')
  const params = { account_id: id }
  const clear = useApiMutation('POST /platform/accounts/{account_id}/clear-second-factor', {
    onSuccess: () => toast.success(t('clear.done')),
  })
  const signOut = useApiMutation('DELETE /platform/accounts/{account_id}/sign-ins', {
    onSuccess: () => toast.success(t('signOut.done')),
  })
  return (
    <Dialog
      trigger={<Button size="sm">{t('rescue.action')}</Button>}
      title={t('rescue.title')}
      description={t.rich(`rescue.${hasFactor ? 'withFactor' : 'noFactor'}`, { ...richTags, email })}
    >
      <DialogActions closeLabel={useTranslations('common')('done')}>
        {hasFactor && (
          <Dialog trigger={<Button>{t('clear.action')}</Button>} title={t('clear.title')}>
            <CredentialsForm
              variant="danger"
              action={t('clear.action')}
              text={t.rich('clear.text', { ...richTags, email })}
              submit={(body) => clear.mutateAsync({ params, body })}
            />
          </Dialog>
        )}
        <Confirm
          trigger={<Button>{t('signOut.action')}</Button>}
          title={t('signOut.title')}
          description={t.rich('signOut.text', { ...richTags, email })}
          action={t('signOut.action')}
          onConfirm={() => signOut.mutateAsync({ params })}
        />
      </DialogActions>
    </Dialog>
  )
}
