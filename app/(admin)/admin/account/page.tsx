import { requireConsolePage } from '@/app/(auth)/viewer'
import { AccountView } from '@/app/(portal)/account/account-view'
import { pageTitle } from '@/lib/portal/i18n/page-title'

export const generateMetadata = pageTitle('roles.account.title')

export default async function AccountPage() {
  return <AccountView email={(await requireConsolePage('platform.read')).email!} />
}
