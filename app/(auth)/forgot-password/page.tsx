import Link from 'next/link'
import { getTranslations } from 'next-intl/server'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { mailEnabled } from '@/lib/people/mail/send-mail'
import { richTags } from '@/lib/portal/ui/inline-code'
import { Intro } from '../intro'
import { ResetForm } from './reset-form'

export const generateMetadata = pageTitle('accounts.forgot.title')

export default async function ForgotPasswordPage() {
  const t = await getTranslations('accounts.forgot')
  return (
    <div className="space-y-4">
      <Intro title={t('title')}>{t(mailEnabled() ? 'text' : 'noMail')}</Intro>
      {mailEnabled() && <ResetForm />}
      <p className={mailEnabled() ? 'text-center' : undefined}>
        <Link href="/sign-in" className="link">
          {t('back')}
        </Link>
      </p>
      <p className="text-muted text-code border-t pt-4">{t.rich('operator', richTags)}</p>
    </div>
  )
}
