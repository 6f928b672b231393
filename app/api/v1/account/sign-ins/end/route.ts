import { endSignInsOperation } from '@/lib/contract/operations/account-security'
import { endSignIns } from '@/lib/people/accounts/own-sign-ins'
import { personRoute } from '@/lib/service/http/route'

export const POST = personRoute(endSignInsOperation, ({ signIn, body }) => endSignIns(signIn, body))
