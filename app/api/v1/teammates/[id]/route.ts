import { requireAccount } from '@/lib/accounts/permissions'
import { removeTeammate } from '@/lib/accounts/remove-teammate'
import { removeTeammateOperation } from '@/lib/contract/operations/accounts'
import { partnerRoute } from '@/lib/http/route'

export const DELETE = partnerRoute(removeTeammateOperation, ({ caller, signIn, params }) => {
  requireAccount(signIn)
  return removeTeammate(caller, params.id)
})
