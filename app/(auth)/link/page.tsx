import { pageTitle } from '@/lib/portal/i18n/page-title'
import { OneTimeLink } from './one-time-link'

export const generateMetadata = pageTitle('accounts.link.title')

export default function LinkPage() {
  return <OneTimeLink />
}
