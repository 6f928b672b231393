import { localPath } from '@/lib/people/accounts/local-path'
import { pageTitle } from '@/lib/portal/i18n/page-title'
import { SignInForm } from './sign-in-form'

export const generateMetadata = pageTitle('accounts.signIn.title')

export default async function SignInPage({ searchParams }: { searchParams: Promise<{ next?: unknown }> }) {
  return <SignInForm next={localPath((await searchParams).next) ?? '/'} />
}
