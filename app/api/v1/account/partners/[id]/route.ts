import { leavePartnerOperation } from '@/lib/contract/operations/roles'
import { leavePartner } from '@/lib/people/accounts/remove-teammate'
import { personRoute } from '@/lib/service/http/route'

export const DELETE = personRoute(leavePartnerOperation, ({ signIn, params }) => leavePartner(signIn, params.id))
