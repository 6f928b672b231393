import { getTranslations } from 'next-intl/server'
import { richTags } from '@/lib/portal/ui/inline-code'
import { PageHeader } from '@/lib/portal/ui/page-header'
import { PasswordCard } from './password-card'
import { SchoolsCard } from './schools-card'
import { SecondFactorCard } from './second-factor-card'
import { SignInsCard } from './sign-ins-card'

/** What is a person's own, and no partner's. The portal and the console both show it. */
export async function AccountView({ email }: { email: string }) {
  const t = await getTranslations('roles.account')
  return (
    <>
      <PageHeader title={t('title')} description={t.rich('text', { ...richTags, email })} />
      <SchoolsCard />
      <div className="grid items-start gap-6 xl:grid-cols-2">
        <PasswordCard email={email} />
        <SecondFactorCard />
      </div>
      <SignInsCard />
    </>
  )
}
