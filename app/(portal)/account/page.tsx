import { redirect } from 'next/navigation'
import { requirePartnerViewer } from '@/app/(auth)/viewer'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { AccountView } from './account-view'

export const generateMetadata = pageTitle('roles.account.title')

export default async function AccountPage() {
  const { email } = await requirePartnerViewer()
  if (!email) redirect('/no-access')
  return <AccountView email={email} />
}
