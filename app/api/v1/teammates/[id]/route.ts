import { requireAccountOrPlatform } from '@/lib/people/accounts/permissions'
import { removeTeammate } from '@/lib/people/accounts/remove-teammate'
import { removeTeammateOperation } from '@/lib/contract/operations/accounts'
import { partnerRoute } from '@/lib/service/http/route'

export const DELETE = partnerRoute(removeTeammateOperation, ({ caller, signIn, params }) => {
  requireAccountOrPlatform(caller, signIn)
  return removeTeammate(caller, params.id)
})
