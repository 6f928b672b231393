'use client'

import Link from 'next/link'
import { useTranslations } from 'next-intl'
import { CredentialsForm, useSecondFactor } from '@/app/(portal)/account/credentials-form'
import { useApiMutation, useApiQuery } from '@/lib/portal/ui/api'
import { Button } from '@/lib/portal/ui/button'
import { Card } from '@/lib/portal/ui/card'
import { Dialog } from '@/lib/portal/ui/dialog'
import { Loaded } from '@/lib/portal/ui/loaded'

export function PolicyCard() {
  const query = useApiQuery('GET /platform/sign-in-policy', {})
  return (
    <Card title={useTranslations('security.factor')('title')}>
      <Loaded query={query}>{(policy) => <Policy required={policy.operators_need_second_factor} />}</Loaded>
    </Card>
  )
}

function Policy({ required }: { required: boolean }) {
  const t = useTranslations(`security.policy.${required ? 'required' : 'optional'}`)
  const addYours = useTranslations('security.policy')('addYours')
  const put = useApiMutation('PUT /platform/sign-in-policy')
  return (
    <div className="flex flex-wrap items-center justify-between gap-3">
      <p className="text-muted flex-1 basis-64">{t('state')}</p>
      {useSecondFactor().data?.added_at === null ? (
        <Link href="/admin/account" className="link">
          {addYours}
        </Link>
      ) : (
        <Dialog trigger={<Button>{t('action')}</Button>} title={t('title')}>
          <CredentialsForm
            action={t('action')}
            text={t('text')}
            submit={(given) => put.mutateAsync({ body: { ...given, operators_need_second_factor: !required } })}
          />
        </Dialog>
      )}
    </div>
  )
}
