'use client'

import { useTranslations } from 'next-intl'
import { toast } from 'sonner'
import { useApiMutation } from '@/lib/portal/ui/api'
import { Badge } from '@/lib/portal/ui/badge'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Dialog } from '@/lib/portal/ui/dialog'
import { Loaded } from '@/lib/portal/ui/loaded'
import { LocalTime } from '@/lib/portal/ui/local-time'
import { Notice } from '@/lib/portal/ui/notice'
import { CredentialsForm, useSecondFactor } from './credentials-form'
import { RecoveryCodes } from './recovery-codes'
import { SetUpDialog } from './set-up-dialog'

const FEW_CODES = 3

export function SecondFactorCard() {
  const t = useTranslations('security.factor')
  const query = useSecondFactor()
  const status =
    query.data && (query.data.added_at ? <Badge tone="success">{t('on')}</Badge> : <Badge>{t('off')}</Badge>)
  return (
    <Card title={t('title')} description={t('description')} actions={status}>
      <Loaded query={query}>
        {({ added_at, recovery_codes_left: count, required }) => (
          <div className="space-y-4">
            <p className="text-muted">
              {added_at
                ? t.rich('added', { count, date: () => <LocalTime value={added_at} format="date" /> })
                : t('none')}{' '}
              {required && t('required')}
            </p>
            {added_at && count <= FEW_CODES && <Notice tone="warning">{t('fewCodes')}</Notice>}
            <div className="flex flex-wrap gap-2">
              <SetUpDialog />
              {added_at && <RenewDialog />}
              {added_at && !required && <RemoveDialog />}
            </div>
          </div>
        )}
      </Loaded>
    </Card>
  )
}

function RenewDialog() {
  const t = useTranslations('security.recovery')
  const renew = useApiMutation('POST /account/second-factor/recovery-codes')
  return (
    <Dialog trigger={<Button>{t('renew')}</Button>} title={t('renew')}>
      <CredentialsForm action={t('make')} text={t('renewText')} submit={(body) => renew.mutateAsync({ body })}>
        {({ recovery_codes }) => <RecoveryCodes codes={recovery_codes} />}
      </CredentialsForm>
    </Dialog>
  )
}

function RemoveDialog() {
  const t = useTranslations('security.remove')
  const remove = useApiMutation('POST /account/second-factor/remove', { onSuccess: () => toast.success(t('done')) })
  return (
    <Dialog trigger={<Button>{t('action')}</Button>} title={t('title')}>
      <CredentialsForm
        variant="danger"
        action={t('action')}
        text={t('text')}
        submit={(body) => remove.mutateAsync({ body })}
      />
    </Dialog>
  )
}
