import { signOutAccountOperation } from '@/lib/contract/operations/account-security'
import { signOutEverywhere } from '@/lib/people/accounts/rescue-account'
import { platformRoute } from '@/lib/service/http/route'

export const DELETE = platformRoute(signOutAccountOperation, ({ actor, signIn, params }) =>
  signOutEverywhere({ actor, signIn: signIn! }, params.account_id),
)
