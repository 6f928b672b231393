import { getTranslations } from 'next-intl/server'
import { requireOperator } from '@/app/(auth)/viewer'
import { PasswordCard } from '@/app/(portal)/settings/password-card'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { richTags } from '@/lib/portal/ui/inline-code'
import { PageHeader } from '@/lib/portal/ui/page-header'

export const generateMetadata = pageTitle('accounts.console.account')

export default async function AccountPage() {
  const { email } = await requireOperator()
  const t = await getTranslations('accounts.console')
  return (
    <>
      <PageHeader title={t('account')} description={t.rich('accountText', { ...richTags, email: email! })} />
      <div className="max-w-xl">
        <PasswordCard email={email!} />
      </div>
    </>
  )
}
