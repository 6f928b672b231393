import { redirect } from 'next/navigation'
import { getTranslations } from 'next-intl/server'
import { SetUpDialog } from '@/app/(portal)/account/set-up-dialog'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { Intro } from '../intro'
import { UserMenu } from '../user-menu'
import { findViewer } from '../viewer'

export const generateMetadata = pageTitle('security.required.title')

export default async function SecondFactorRequiredPage() {
  const viewer = await findViewer()
  if (!viewer?.lacksSecondFactor) redirect('/')
  const t = await getTranslations('security.required')
  return (
    <div className="space-y-5">
      <Intro title={t('title')}>{t('text')}</Intro>
      <SetUpDialog thenOpen="/admin" />
      <div className="border-t pt-4">
        <UserMenu viewer={{ ...viewer, partner: null }} />
      </div>
    </div>
  )
}
