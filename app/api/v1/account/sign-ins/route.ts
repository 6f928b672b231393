import { listSignInsOperation } from '@/lib/contract/operations/account-security'
import { listSignIns } from '@/lib/people/accounts/own-sign-ins'
import { personRoute } from '@/lib/service/http/route'

export const GET = personRoute(listSignInsOperation, ({ signIn }) => listSignIns(signIn))
